import {
  Camera,
  type Entity,
  Layer,
  type Point,
  Rectangle,
  Transform,
  Visibility,
  type World,
  math,
  resource,
  entity,
  worldPose,
} from 'tandem-engine';
import { IgnoresLight } from 'tandem-engine/light';
import { CameraRig } from 'tandem-engine/motion';
import type { View } from '../actions';
import { extentOf } from '../rules/places';
import { Quest, thingsOf } from '../rules/state';
import { ownHeroes } from '../viewer';

/** The pixels of art that the screen's shorter side shows, roughly. */
const SHORT_SIDE = 205;
/** The share of the screen that may lie between two heroes. The hearts, the map and thumbs cover its corners. */
const SPREAD = 0.5;
/** The zooms at which the screen is split between them, and at which it is joined again. */
const [SPLIT_ZOOM, JOIN_ZOOM] = [0.6, 0.7];
/** CSS pixels between its halves. */
const SEAM = 4;

export const Cameras = resource(
  'Cameras',
  {
    /** `second` is on, and the line `seam` is shown, only while the screen is split. */
    main: entity(),
    second: entity(),
    seam: entity(),
    chart: entity(),
    isSplit: false,
    /** Whether the second hero has the left or the upper half. */
    isSwapped: false,
  },
  { side: 'local' },
);

export function spawnCameras(world: World): void {
  const clear = { clearColor: 'transparent', barColor: 'transparent' };
  const [main, second] = [true, false].map((active) =>
    world.spawn(
      Camera({ active, clearColor: '#15121f', fit: 'expand', layers: { except: ['chart', 'ui'] } }),
      CameraRig({ target: world.spawn(Transform), lag: 0.18 }),
    ),
  );
  const chart = world.spawn(Camera({ ...clear, order: 1, layers: ['chart'] }), IgnoresLight);
  world.spawn(Camera({ ...clear, order: 2, layers: ['ui'] }));
  const seam = world.spawn(
    Layer({ name: 'ui' }),
    Transform({ z: -1 }),
    Visibility,
    Rectangle({ color: '#8a5a3c' }),
  );
  Object.assign(world.resource(Cameras), { main, second, seam, chart });
}

function subjectsOf(world: View): readonly Entity[] {
  const { focus, phase } = world.resource(Quest);
  const heroes = ownHeroes(world);
  return focus ? [focus] : heroes.length && phase !== 'won' ? heroes : thingsOf(world, 'hearth');
}

/** The lower or the right half is number 1. Without a half, it is the whole screen. */
function areaOf(world: World, half?: number): Point & { width: number; height: number } {
  const { width, height } = world.input.viewport;
  if (half === undefined) return { x: 0, y: 0, width: 1, height: 1 };
  const share = 0.5 - SEAM / 2 / Math.max(width, height);
  return width < height
    ? { x: 0, y: half ? 0 : 1 - share, width: 1, height: share }
    : { x: half ? 1 - share : 0, y: 0, width: share, height: 1 };
}

export function followHeroes(world: View): void {
  const cameras = world.resource(Cameras);
  const { width, height, pixelRatio } = world.input.viewport;
  // A whole number of the device's pixels for each of the art's.
  const scale = Math.max(Math.round((Math.min(width, height) * pixelRatio) / SHORT_SIDE), 1) / pixelRatio;
  const view = { width: width / scale, height: height / scale };

  const places = subjectsOf(world).map((subject) => worldPose(world, subject));
  const [a, b] = [places[0], places.at(-1)!];
  const fit = Math.min(SPREAD / math.hypot((a.x - b.x) / view.width, (a.y - b.y) / view.height), 1);
  const wasSplit = cameras.isSplit;
  const isSplit = (cameras.isSplit = fit < (wasSplit ? JOIN_ZOOM : SPLIT_ZOOM));
  if (!wasSplit) cameras.isSwapped = width < height ? b.y > a.y : b.x < a.x;

  const { line, phase } = world.resource(Quest);
  // There is nothing to see south of the keep, but thumbs and words need the room.
  const bottom =
    line || phase === 'title' || world.input.device === 'touch' ? -Infinity : extentOf(world).bottom - 8;
  function show(camera: Entity, { x, y }: Point, zoom: number, half?: number): void {
    const area = areaOf(world, half);
    world.set(camera, Camera, { area, width: view.width * area.width, height: view.height * area.height });
    const aim = world.get(camera, CameraRig).target!;
    const before = world.get(aim, Transform);
    // A speaker stands above the box with their words.
    world.set(aim, Transform, { x, y: y - (line ? view.height * 0.15 : 0) });
    world.set(camera, CameraRig, { zoom, bottom });
    if (isSplit !== wasSplit || math.hypot(x - before.x, y - before.y) > 260)
      world.set(camera, CameraRig, { snap: true });
  }

  world.set(cameras.second!, Camera, { active: isSplit });
  world.set(cameras.seam!, Visibility, { visible: isSplit });
  world.set(cameras.seam!, Rectangle, width < height ? { width, height: SEAM } : { width: SEAM, height });
  if (!isSplit) return show(cameras.main!, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, fit);
  show(cameras.main!, a, 1, cameras.isSwapped ? 1 : 0);
  show(cameras.second!, b, 1, cameras.isSwapped ? 0 : 1);
}
