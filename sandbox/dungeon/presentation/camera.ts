import { Camera, type Entity, Transform, type World, math, resource, entity, worldPose } from 'tandem-engine';
import { IgnoresLight } from 'tandem-engine/light';
import { CameraRig } from 'tandem-engine/motion';
import type { View } from '../actions';
import { extentOf } from '../rules/places';
import { Quest, thingsOf } from '../rules/state';
import { ownHeroes } from '../viewer';

/** The pixels of art that the screen's shorter side shows, roughly. */
const SHORT_SIDE = 205;
/** What is kept in view round two heroes at one screen. */
const MARGIN = 110;

export const Cameras = resource(
  'Cameras',
  { main: entity(), aim: entity(), chart: entity() },
  { side: 'local' },
);

export function spawnCameras(world: World): void {
  const aim = world.spawn(Transform);
  const clear = { clearColor: 'transparent', barColor: 'transparent' };
  const main = world.spawn(
    Camera({ clearColor: '#15121f', fit: 'expand', layers: { except: ['chart', 'ui'] } }),
    CameraRig({ target: aim, lag: 0.18 }),
  );
  const chart = world.spawn(Camera({ ...clear, order: 1, layers: ['chart'] }), IgnoresLight);
  world.spawn(Camera({ ...clear, order: 2, layers: ['ui'] }));
  Object.assign(world.resource(Cameras), { main, aim, chart });
}

function subjectsOf(world: View): readonly Entity[] {
  const { focus } = world.resource(Quest);
  const heroes = ownHeroes(world);
  return focus ? [focus] : heroes.length ? heroes : thingsOf(world, 'hearth');
}

export function followHeroes(world: View): void {
  const { main, aim } = world.resource(Cameras);
  const { width, height, pixelRatio } = world.input.viewport;
  // A whole number of the device's pixels for each of the art's.
  const scale = Math.max(Math.round((Math.min(width, height) * pixelRatio) / SHORT_SIDE), 1) / pixelRatio;
  const view = { width: width / scale, height: height / scale };
  world.set(main!, Camera, view);

  const { line, phase } = world.resource(Quest);
  const places = subjectsOf(world).map((subject) => worldPose(world, subject));
  const [a, b] = [places[0], places.at(-1)!];
  // A speaker stands above the box with their words.
  const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 - (line ? view.height * 0.15 : 0) };
  const zoom = Math.min(
    1,
    view.width / (Math.abs(a.x - b.x) + MARGIN),
    view.height / (Math.abs(a.y - b.y) + MARGIN),
  );
  const before = world.get(aim!, Transform);
  world.set(aim!, Transform, middle);
  // There is nothing to see south of the keep, but thumbs and words need the room.
  const bottom =
    line || phase === 'title' || world.input.device === 'touch' ? -Infinity : extentOf(world).bottom - 8;
  world.set(main!, CameraRig, { zoom, bottom });
  if (math.hypot(middle.x - before.x, middle.y - before.y) > 260) world.set(main!, CameraRig, { snap: true });
}
