// Shares the canvas out between the level and the UI, on a screen of any shape.
import { Camera, type World, component, data, math } from 'tandem-engine';
import { CameraRig } from 'tandem-engine/motion';
import { Anchor, Theme } from 'tandem-engine/ui';
import { INK } from './state';

/** The least of a level that is seen, in pixels of art. */
const VIEW = { wide: { width: 320, height: 180 }, upright: { width: 180, height: 180 } };
/** The lowest level's, beyond which there is nothing to show. */
const LEVEL_HEIGHT = 208;
/** CSS pixels: a row that a thumb can hit, and the room that the controls need under an upright picture. */
const THUMB = 44;
const CONTROLS_HEIGHT = 190;
/** UI units: the widest menu with its margins. */
const MENU_ROOM = 384;

export type Place = Parameters<typeof Anchor>[0];
/** What a box's `Anchor` gets, by the screen's shape. Both must give the same fields. */
export const Placed = component(
  'Placed',
  { wide: data<Place>({}), upright: data<Place>({}) },
  { with: [Anchor] },
);

/** One fills the canvas, one shows the level in a part of it, and one draws the UI over both. */
export function spawnCameras(world: World): void {
  world.spawn(Camera({ order: -1, layers: [], clearColor: INK.dark }));
  world.spawn(
    Camera({ fit: 'pixel-expand', layers: { except: ['ui'] }, clearColor: INK.dark }),
    CameraRig({ deadZoneWidth: 16, offsetY: 12, lag: 0.14 }),
  );
  world.spawn(Camera({ order: 1, layers: ['ui'], clearColor: 'transparent', barColor: 'transparent' }));
}

/** A wide screen shows more of the level. An upright one has the level at the top, and the controls below it. */
export function fitScreen(world: World): void {
  const { width, height, pixelRatio, insets } = world.input.viewport;
  const shape = height > width ? 'upright' : 'wide';
  const view = VIEW[shape];
  const top = shape === 'upright' ? (insets?.top ?? 0) : 0;
  const room = shape === 'upright' ? Math.max(height - top - CONTROLS_HEIGHT, height / 2) : height;
  // CSS pixels to a pixel of art, as the camera will choose them.
  const fitting = Math.min(width / view.width, room / view.height);
  const zoom = Math.floor(fitting * pixelRatio) / pixelRatio || fitting;
  const share = Math.min(room, LEVEL_HEIGHT * zoom) / height;
  const y = shape === 'upright' ? 1 - share - top / height : (1 - share) / 2;
  world.set(world.single(CameraRig), Camera, { ...view, area: { x: 0, y, width: 1, height: share } });

  // Two units of UI to a pixel of art, unless the menus would then be too small or too wide.
  const scale = Math.min(Math.max(zoom / 2, 1), width / MENU_ROOM);
  const controlHeight = math.clamp(Math.ceil(THUMB / scale), 32, 56);
  Object.assign(world.resource(Theme), { scale, controlHeight });
  for (const box of world.query(Placed)) world.add(box, Anchor(world.get(box, Placed)[shape]));
}
