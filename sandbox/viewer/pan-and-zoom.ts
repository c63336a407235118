import { Camera, Line, type Plugin, Transform, type World, math, resource } from 'tandem-engine';

const [LEAST_ZOOM, MOST_ZOOM] = [0.25, 1024];
/** CSS pixels of the wheel that double the zoom. */
const WHEEL_PER_DOUBLING = 300;
/** In a second, for a key that is held: CSS pixels, and doublings. */
const [KEY_PAN, KEY_ZOOM] = [600, 2];

/** The pointers that were down in the last tick: their middle, and their mean distance from it, in CSS pixels. */
const Grip = resource('Grip', { ids: '', x: 0, y: 0, spread: 0 });
/** Where the camera began. */
const Home = resource('Home', { isKnown: false, x: 0, y: 0 });

function moveCamera(world: World): void {
  const { input } = world;
  const camera = world.single(Camera);
  const [lens, place] = [world.get(camera, Camera), world.get(camera, Transform)];
  const [grip, home] = [world.resource(Grip), world.resource(Home)];
  if (!home.isKnown) Object.assign(home, { isKnown: true, x: place.x, y: place.y });

  const { width, height } = input.viewport;
  const fromCenter = ({ canvasX, canvasY }: typeof input.pointer): [number, number] => [
    canvasX - width / 2,
    height / 2 - canvasY,
  ];
  const held = input.pointers.filter(({ buttons }) => buttons);
  const mean = (of: (at: [number, number]) => number): number =>
    held.reduce((sum, pointer) => sum + of(fromCenter(pointer)) / held.length, 0);
  const [x, y] = held.length
    ? [mean((at) => at[0]), mean((at) => at[1])]
    : input.wheel.y
      ? fromCenter(input.pointer)
      : [0, 0];
  const now = {
    ids: held.map(({ id }) => id).join(),
    x,
    y,
    spread: mean((at) => math.hypot(at[0] - x, at[1] - y)),
  };
  // A finger that comes or goes moves the middle, and must not move the picture.
  const before = now.ids && now.ids === grip.ids ? { ...grip } : now;
  Object.assign(grip, now);

  const axis = (less: string, more: string): number => (+input.isDown(more) - +input.isDown(less)) * world.dt;
  const doublings = axis('zoomOut', 'zoomIn') * KEY_ZOOM - input.wheel.y / WHEEL_PER_DOUBLING;
  const pinch = before.spread && now.spread ? now.spread / before.spread : 1;
  const fits = input.justPressed('fit');
  const zoom = fits ? 1 : math.clamp(lens.zoom * pinch * math.pow(2, doublings), LEAST_ZOOM, MOST_ZOOM);

  // What was under the grip stays under it.
  const unitsPerPixel = Math.max(lens.width / width, lens.height / height);
  const shift = (from: number, to: number, keys: number): number =>
    (from / lens.zoom - (to - keys * KEY_PAN) / zoom) * unitsPerPixel;
  world.set(camera, Transform, {
    x: fits ? home.x : place.x + shift(before.x, x, axis('left', 'right')),
    y: fits ? home.y : place.y + shift(before.y, y, axis('down', 'up')),
  });
  if (zoom === lens.zoom) return;
  world.set(camera, Camera, { zoom });
  // Outlines keep their width on the screen.
  for (const line of world.query(Line)) world.columns(Line).width[line] *= lens.zoom / zoom;
}

/** For a flat game whose one camera has `fit: 'expand'`. */
export const panAndZoom: Plugin = {
  name: 'panAndZoom',
  actions: {
    left: ['ArrowLeft'],
    right: ['ArrowRight'],
    up: ['ArrowUp'],
    down: ['ArrowDown'],
    zoomIn: ['Equal', 'NumpadAdd'],
    zoomOut: ['Minus', 'NumpadSubtract'],
    fit: ['Digit0', 'Numpad0', 'Home'],
  },
  systems: [moveCamera],
};
