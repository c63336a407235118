import type { Entity } from '../../ecs/entity';
import { PinEdited, type PinPlace, PinPlaces } from '../../frame/features/pins';
import type { Point } from '../../math/point';
import type { ExtractorType } from '../core/extraction/scene';
import type { Plugin } from '../core/plugin';
import { isShown, layerOf } from '../core/transform/ancestors';
import { onCanvas } from '../pointing/place';
import { type View, meetEntity, viewsOf } from '../pointing/view';
import { ClipRect } from '../core/extraction/clip';
import type { World } from '../core/world';
import { Focused, LayoutSize } from './boxes';
import { giveFocus, isCovered } from './focus';
import { ui } from './plugin';
import { listsAround } from './scrolling';
import { changeValue } from './values';
import { Activated, Pinned, UiState, eventOf } from './widgets';

/** Holds the page's elements over `Pinned` boxes, and takes in what is typed there. It brings `ui()`. */
export function pins(): Plugin {
  return {
    name: 'pins',
    side: 'local',
    page: { module: 'tandem-engine/ui/page', export: 'pinMarkedElements' },
    plugins: [ui()],
    messages: [PinEdited],
    extractors: [placeReporter],
    systems: [{ name: 'takeEdits', run: takeEdits, after: 'operateUi' }],
  };
}

function takeEdits(world: World): void {
  for (const { id, value, edit, submits } of world.events(PinEdited)) {
    const named = world.query(Pinned).filter((other) => world.get(other, Pinned).id === id);
    const entity = named.find((other) => isShown(world, other)) ?? named[0];
    if (!entity) continue;
    world.set(entity, Pinned, { edit });
    if (world.get(entity, Pinned).disabled) continue;
    changeValue(world, entity, value);
    giveFocus(world, entity);
    if (submits) world.emit(Activated, eventOf(world, entity));
  }
}

/** Places are told with every frame rather than when they change, so they are right after any restore. */
const placeReporter: ExtractorType = {
  renderer: 'quads',
  create: ({ world, graph }) => ({
    endFrame() {
      // An element would lie on top of a dialog that was opened over it.
      const pinned = world.query(Pinned).filter((e) => graph.opacity[e] > 0 && !isCovered(world, e));
      const views = pinned.length ? viewsOf(world) : [];
      const places = pinned.flatMap((e) => {
        const view = views.find((other) => other.draws(e));
        return view ? placeOf(world, view, e, graph.opacity[e]) : [];
      });
      world.send(PinPlaces, places);
    },
  }),
};

function placeOf(world: World, view: View, e: Entity, opacity: number): PinPlace {
  const { width, height } = world.get(e, LayoutSize);
  const at = (x: number, y: number): Point =>
    onCanvas(world, view, e, { x: x - width / 2, y: height / 2 - y });
  const [corner, right, down] = [at(0, 0), at(1, 0), at(0, 1)];
  const matrix = [
    right.x - corner.x,
    right.y - corner.y,
    down.x - corner.x,
    down.y - corner.y,
    corner.x,
    corner.y,
  ];

  const inset = [0, 0, 0, 0];
  const cutTo = (corners: Point[]): void => {
    const own = corners.map((place) =>
      meetEntity(world, e, view.ray(place, layerOf(world, e)), { x: 0, y: 0 }),
    );
    const [xs, ys] = [own.map(({ x }) => x), own.map(({ y }) => y)];
    const cuts = [
      height / 2 - Math.max(...ys),
      width / 2 - Math.max(...xs),
      height / 2 + Math.min(...ys),
      width / 2 + Math.min(...xs),
    ];
    cuts.forEach((cut, side) => (inset[side] = Math.max(inset[side], cut)));
  };
  const corners = (place: (x: number, y: number) => Point): Point[] => [
    place(0, 0),
    place(0, 1),
    place(1, 0),
    place(1, 1),
  ];
  const { viewport } = world.input;
  cutTo(corners((x, y) => ({ x: x * viewport.width, y: y * viewport.height })));
  for (let clip = world.parent(e); clip; clip = world.parent(clip)) {
    if (!world.has(clip, ClipRect)) continue;
    const [outer, size] = [clip, world.get(clip, ClipRect)];
    cutTo(
      corners((x, y) =>
        onCanvas(world, view, outer, { x: (x - 0.5) * size.width, y: (y - 0.5) * size.height }),
      ),
    );
  }
  const focused = world.has(e, Focused) && world.resource(UiState).showsFocus;
  return {
    ...world.get(e, Pinned),
    width,
    height,
    matrix,
    inset,
    opacity,
    focused,
    isInList: listsAround(world, e).length > 0,
  };
}
