// The minimap: a small camera that sees only the layer `chart`, on which the visited rooms are drawn plainly.
import {
  Camera,
  type Entity,
  Layer,
  Rectangle,
  Transform,
  type World,
  childOf,
  entity,
  resource,
  worldPose,
} from 'tandem-engine';
import { cellCenter, getTile, mapLayer, spawnedLevel } from 'tandem-engine/ldtk';
import type { View } from '../actions';
import { keep } from '../assets';
import { extentOf, roomOf } from '../rules/places';
import { Chest, Door, Quest, isInPlay } from '../rules/state';
import { Cameras } from './camera';

const CELL = 16;
const COLORS: Record<string, string> = {
  floor: '#6d6485',
  carpet: '#9c5566',
  water: '#3d6f9e',
  silverKey: '#ffffff',
  goldKey: '#ffd23f',
  none: '#b4bcd9',
};
/** CSS pixels. */
const MARGIN = 12;

const Chart = resource('Chart', { root: entity(), shows: '' }, { side: 'local' });

export function chartSize(world: World): { width: number; height: number } {
  const { width, height } = world.input.viewport;
  return Math.min(width, height) < 500 ? { width: 126, height: 90 } : { width: 189, height: 135 };
}

export function drawChart(world: View): void {
  const { right, bottom } = extentOf(world);
  const whole = { width: right + 3 * CELL, height: -bottom + 3 * CELL };
  const { viewport } = world.input;
  const size = chartSize(world);
  const [width, height] = [
    Math.min(size.width / viewport.width, 0.5),
    Math.min(size.height / viewport.height, 0.5),
  ];
  const area = {
    x: Math.max(1 - width - MARGIN / viewport.width, 0),
    y: Math.max(1 - height - MARGIN / viewport.height, 0),
    width,
    height,
  };
  const camera = world.resource(Cameras).chart!;
  const middle = { x: right / 2, y: bottom / 2 };
  world.add(camera, Transform(middle), Camera({ ...whole, area, active: isInPlay(world) }));

  const { visited } = world.resource(Quest);
  const marked = [
    ...world.query(Door),
    ...world.query(Chest).filter((chest) => !world.get(chest, Chest).isOpen),
  ];
  const chart = world.resource(Chart);
  const shows = `${visited} ${marked}`;
  if (shows === chart.shows) return;
  if (chart.root) world.despawn(chart.root);
  const root = world.spawn(Transform, Layer({ name: 'chart' }));
  Object.assign(chart, { root, shows });
  world.spawn(
    childOf(root),
    Transform(middle),
    Rectangle({ ...whole, radius: 24, color: '#0d0a18ee', outline: 10, outlineColor: '#7d5638' }),
  );
  for (const room of visited) drawRoom(world, root, room);
  for (const thing of marked.filter((one) => visited.includes(roomOf(world, one)))) {
    const { x, y } = worldPose(world, thing);
    const look = world.has(thing, Door)
      ? { width: 48, height: 22, color: COLORS[world.get(thing, Door).key] }
      : { width: 24, height: 24, color: '#ffab40' };
    world.spawn(childOf(root), Transform({ x, y, z: 1 }), Rectangle(look));
  }
}

/** One rectangle for each run of like cells. */
function drawRoom(world: World, root: Entity, room: string): void {
  const { width, height } = world.assets.get(keep).levels.find(({ name }) => name === room)!;
  const ground = mapLayer(world, spawnedLevel(world, keep, room)!, 'Ground');
  for (let row = 0; row < height / CELL; row++) {
    const colorAt = (column: number): string | undefined =>
      COLORS[getTile(world, ground, column, row)?.class ?? ''];
    for (let from = 0, to = 1; from < width / CELL; to++) {
      const color = colorAt(from);
      if (to < width / CELL && colorAt(to) === color) continue;
      const { x, y } = cellCenter(world, ground, from, row);
      // They overlap a little, or their soft edges would show as lines.
      const size = { width: (to - from) * CELL + 4, height: CELL + 6 };
      if (color)
        world.spawn(
          childOf(root),
          Transform({ x: x + ((to - from - 1) * CELL) / 2, y }),
          Rectangle({ ...size, color }),
        );
      from = to;
    }
  }
}
