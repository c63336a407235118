import type { Entity } from '../../ecs/entity';
import { copyData } from '../../ecs/plain-data';
import { clamp, lerp } from '../../math/scalar';
import { type ActiveCamera, activeCameras } from '../core/camera/camera';
import { cameraFor } from '../core/camera/for-camera';
import { isShown, layerOf } from '../core/transform/ancestors';
import { Layer, SortGroup } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { ALIGNS, Anchor, Box, Column, LayoutSize, Row, Scroll } from './boxes';
import { Carries } from './carried';
import { boxesIn, flowIn } from './children';
import { holdingDragged } from './dragging';
import { LayoutWatch } from './layout-watch';
import { arrangeLines, hasLines } from './lines';
import { gapOf, measure } from './measure';
import { Painter } from './painter';
import { type Screen, screenFor } from './screens';
import { Skins } from './skins';
import { GUTTER, isHolder, paddingOf } from './spacing';
import { Theme } from './theme';
import { stateOf } from './users';
import { UiState } from './widgets';

const STRETCH = ALIGNS.indexOf('stretch');
const { between: BETWEEN, center: CENTER } = Column.fields.justify.codes;
const DEFAULT_MARGIN = Anchor.fields.margin.initial;

interface LastLayout {
  readonly watch: LayoutWatch;
  /** The boxes that it placed. */
  placed: readonly Entity[];
  /** Whether it changed nothing, so that another of the same UI would not either. */
  wasIdle: boolean;
  count: number;
}

const lastLayout = (world: World): LastLayout => ({
  watch: new LayoutWatch(world),
  placed: [],
  wasIdle: false,
  count: 0,
});

/** Rises with every layout. It is not state. */
export const layoutCount = (world: World): number => world.local(lastLayout).count;

/** Sizes, places and paints every box that is shown, unless that is sure to change nothing. */
export function layOutUi(world: World): void {
  const boxes = world.table(Box);
  if (!boxes.count) return;
  const { parent } = world.hierarchy;
  const roots: Entity[] = [];
  world.query(Box).forEach((box) => !boxes.has(parent[box]) && isShown(world, box) && roots.push(box));
  const cameras = activeCameras(world);
  const screens = [
    world.input.viewport,
    cameras.map(({ entity, lens, values }) => [entity, lens, copyData(values.layers, 'layers')]),
  ];
  const last = world.local(lastLayout);
  const hasChanged = (): boolean => last.watch.hasChanged([screens, circumstancesOf(world, roots)]);
  const isDirty = hasChanged();
  if (isDirty || !last.wasIdle) {
    holdingDragged(world, () => (last.placed = layOutRoots(world, roots, cameras)));
    last.count++;
    last.wasIdle = !isDirty && !hasChanged();
  }
  const { tick } = world.columns(LayoutSize);
  for (let i = 0; i < last.placed.length; i++) {
    const box = last.placed[i];
    // What has just been shown must not glide in from where it last was.
    if (tick[box] < world.tick - 1) world.skipGlide(box);
    tick[box] = world.tick;
  }
}

/** All that layout depends on besides the screen and the boxes themselves. */
function circumstancesOf(world: World, roots: readonly Entity[]): unknown {
  const { showsFocus, listening } = world.resource(UiState);
  const theme = { ...world.resource(Theme) };
  const { bindings, state } = world.input;
  const places = roots.map((root) => [root, layerOf(world, root), cameraFor(world, root)]);
  const statuses = world.assets.declared.map(({ 1: source }) => world.assets.status(source));
  const carries = [...world.resource(Carries).byUser];
  const skins = { ...world.resource(Skins) };
  const players = world.input.players.map((input, user) => [
    stateOf(world, user).listening,
    input.bindings,
    [...input.state.driven],
  ]);
  return [
    places,
    theme,
    skins,
    statuses,
    carries,
    showsFocus,
    listening,
    bindings,
    [...state.driven],
    players,
  ];
}

function layOutRoots(world: World, roots: readonly Entity[], cameras: readonly ActiveCamera[]): Entity[] {
  const layout = new Layout(world);
  for (const root of roots) {
    if (!world.has(root, Layer) && (!world.parent(root) || world.has(root, Anchor)))
      world.add(root, Layer({ name: 'ui' }));
    if (!world.has(root, SortGroup)) world.add(root, SortGroup);
    const layer = layerOf(world, root);
    if (world.layers[layer].space === 'screen')
      layout.placeOnScreen(root, screenFor(world, cameras, root, layer));
    else measure(world, root, Infinity);
    layout.arrange(root);
  }
  return layout.placed;
}

/** Returns how far the box must shrink, so that all of it can be reached on a small screen. */
function measureToFit(world: World, root: Entity, screen: Screen, margin: number): number {
  const { width, height } = world.columns(LayoutSize);
  const shrinkWithin = (outer: number): number => {
    measure(world, root, outer - 2 * margin);
    return Math.min(
      1,
      screen.width / (width[root] + 2 * margin),
      screen.height / (height[root] + 2 * margin),
    );
  };
  const shrink = shrinkWithin(screen.width);
  if (shrink === 1 || !world.hierarchy.family(root).some((e) => hasLines(world, e))) return shrink;
  // Shrinking makes room for longer lines, with which it may need to shrink less.
  const widths = [0, 1, 2, 3].map((step) => lerp(screen.width, screen.width / shrink, step / 3));
  const shrinks = widths.map(shrinkWithin);
  return shrinkWithin(widths[Math.max(shrinks.indexOf(Math.max(...shrinks)), 0)]);
}

class Layout {
  readonly placed: Entity[] = [];
  private readonly painter: Painter;

  constructor(private readonly world: World) {
    this.painter = new Painter(world);
  }

  placeOnScreen(root: Entity, screen: Screen): void {
    const { world } = this;
    const { x, y, scaleX, scaleY } = world.columns(Transform);
    const isAnchored = world.has(root, Anchor);
    const margin = isAnchored ? world.columns(Anchor).margin[root] : DEFAULT_MARGIN;
    const shrink = measureToFit(world, root, screen, margin);
    const unit = screen.unit * shrink;
    scaleX[root] = scaleY[root] = unit * world.columns(Box).scale[root];
    if (!isAnchored) return;
    this.anchor(root, screen.width / shrink, screen.height / shrink);
    x[root] *= unit;
    y[root] *= unit;
    if (screen.x) x[root] += screen.x;
    if (screen.y) y[root] += screen.y;
  }

  private anchor(e: Entity, outerWidth: number, outerHeight: number): void {
    const { world } = this;
    const { at, margin, x: shiftX, y: shiftY } = world.columns(Anchor);
    const { width, height } = world.columns(LayoutSize);
    const { x, y } = world.columns(Transform);
    x[e] = ((at[e] % 3) - 1) * ((outerWidth - width[e]) / 2 - margin[e]) + shiftX[e];
    y[e] = (1 - Math.floor(at[e] / 3)) * ((outerHeight - height[e]) / 2 - margin[e]) + shiftY[e];
  }

  /** Places the descendants of a box whose own size is final. */
  arrange(e: Entity): void {
    const { world } = this;
    const { width, height } = world.columns(LayoutSize);
    const { scaleX, scaleY } = world.columns(Transform);
    this.placed.push(e);
    const children = boxesIn(world, e);
    if (hasLines(world, e)) arrangeLines(world, e);
    else if (children.length || world.has(e, Scroll)) this.stack(e, flowIn(world, e));
    this.painter.paint(e);
    for (const child of children) {
      if (world.has(child, Anchor)) {
        measure(world, child, width[e]);
        this.anchor(child, width[e], height[e]);
      }
      scaleX[child] = scaleY[child] = world.columns(Box).scale[child];
      this.arrange(child);
    }
  }

  private stack(e: Entity, flow: readonly Entity[]): void {
    const { world } = this;
    const { width, height } = world.columns(LayoutSize);
    const box = world.columns(Box);
    const { x, y } = world.columns(Transform);
    const isRow = world.has(e, Row);
    const kind = isRow ? Row : world.has(e, Column) ? Column : undefined;
    const align = kind ? world.columns(kind).align[e] : STRETCH;
    const justify = kind ? world.columns(kind).justify[e] : isHolder(world, e) ? CENTER : 0;
    const along = isRow ? width : height;
    const across = isRow ? height : width;
    const fixed = isRow ? box.height : box.width;
    const padding = paddingOf(world, e);
    const scrolls = world.has(e, Scroll);
    const breadth = across[e] - 2 * padding - (scrolls ? GUTTER : 0);

    let gap = gapOf(world, e);
    let spare = along[e] - 2 * padding - gap * Math.max(flow.length - 1, 0);
    let shares = 0;
    for (const child of flow) {
      spare -= along[child];
      shares += Math.max(box.grow[child], 0);
    }
    let position = padding - along[e] / 2;
    if (scrolls) {
      const { offset } = world.columns(Scroll);
      position -= offset[e] = clamp(offset[e] || 0, 0, Math.max(-spare, 0));
    }
    spare = Math.max(spare, 0);
    if (!shares && justify === BETWEEN) gap += spare / Math.max(flow.length - 1, 1);
    else if (!shares) position += (spare * justify) / 2;

    for (const child of flow) {
      if (box.grow[child] > 0) along[child] += (spare * box.grow[child]) / shares;
      if (align === STRETCH && !fixed[child]) across[child] = breadth;
      const slack = (breadth - across[child]) * (align === STRETCH ? 0.5 : align / 2);
      const side = padding - across[e] / 2 + slack + across[child] / 2;
      const middle = position + along[child] / 2;
      x[child] = isRow ? middle : side;
      y[child] = -(isRow ? side : middle);
      position += along[child] + gap;
    }
  }
}
