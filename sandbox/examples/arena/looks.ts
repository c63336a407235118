// What each viewer sees. None of it is sent, hashed or rolled back.
import {
  Camera,
  Circle,
  type Entity,
  type LocalWorld,
  Rectangle,
  Text,
  Transform,
  Visibility,
  type World,
  childOf,
  component,
  entity,
  onAdded,
  tag,
} from 'tandem-engine';
import { shake } from 'tandem-engine/motion';
import { Emitter, burst } from 'tandem-engine/particles';
import { Anchor, Label, TouchButton, TouchStick } from 'tandem-engine/ui';
import { Bumped, CAR_RADIUS, CRATE_SIZE, Car, Crate, FLOOR_RADIUS, Fell } from './rules';

const COLORS = (
  '#33e0ff #ff4da8 #ffd76a #6dffb0 #9d8cff #ff8a4d #f2f5ff #4d79ff ' +
  '#c6ff4d #ff6b6b #2fbfa8 #d98cff #b8865a #8fa3bf #ffb3d9 #3f9b4b'
).split(' ');
const LEADERS = 5;

/** On a car: its name tag, and the ring that shows when it can dash. */
const Trim = component('Trim', { name: entity(), ring: entity() });
const Sparks = tag('Sparks');
const Board = tag('Board');
const Status = tag('Status');

export function setUpLooks(world: World): void {
  const size = 2 * FLOOR_RADIUS + 120;
  world.spawn(Camera({ width: size, height: size, fit: 'expand', clearColor: '#080a1c' }));
  world.spawn(
    Transform({ z: -2 }),
    Circle({ radius: FLOOR_RADIUS, color: '#1b2150', outline: 6, outlineColor: '#5b4be0' }),
  );
  for (const radius of [90, 250])
    world.spawn(
      Transform({ z: -1 }),
      Circle({ radius, color: 'transparent', outline: 2, outlineColor: '#ffffff18' }),
    );
  const colors = ['white', '#ffd76a', '#ff4da800'];
  world.spawn(
    Sparks,
    Transform({ z: 2 }),
    Emitter({
      lifetime: 0.5,
      speed: 260,
      speedVariation: 0.8,
      drag: 3,
      sizes: [9, 2],
      colors,
      blend: 'additive',
    }),
  );
  world.spawn(Board, Label({ align: 'left', size: 15, outline: 2 }), Anchor({ at: 'top-left', margin: 12 }));
  world.spawn(
    Status,
    Label({ align: 'right', size: 15, muted: true, outline: 2 }),
    Anchor({ at: 'top-right', y: -36, margin: 12 }),
  );
  world.spawn(TouchStick({ x: 'x', y: 'y' }), Anchor({ at: 'bottom-left' }));
  world.spawn(TouchButton({ action: 'dash', text: 'Dash' }), Anchor({ at: 'bottom-right', margin: 32 }));
}

/** These run whenever a shared entity appears here: when it is spawned, on joining, and after a rollback. */
export const dressing = [
  onAdded(Crate, (world, crate) =>
    world.add(
      crate,
      Rectangle({
        width: CRATE_SIZE,
        height: CRATE_SIZE,
        radius: 6,
        color: '#3a4280',
        outline: 3,
        outlineColor: '#8fa3df',
      }),
    ),
  ),
  onAdded(Car, (world, car) => {
    const color = COLORS[world.get(car, Car).player];
    const name = world.spawn(
      childOf(car),
      Transform({ y: CAR_RADIUS + 24, z: 1 }),
      Text({ size: 22, color }),
    );
    const ring = world.spawn(
      childOf(car),
      Circle({ color: 'transparent', outline: 4, outlineColor: '#080a1c' }),
    );
    world.add(car, Circle({ radius: CAR_RADIUS, color }), Visibility, Trim({ name, ring }));
  }),
];

export function showCars(world: LocalWorld): void {
  const me = world.localPlayers[0].player?.index;
  const nameOf = (car: Entity): string => {
    const { player } = world.get(car, Car);
    return player === me ? 'You' : (world.players.find(({ index }) => index === player)?.name ?? '');
  };
  for (const car of world.query(Car)) {
    const { player, recharge } = world.get(car, Car);
    const { name, ring } = world.get(car, Trim);
    world.set(name!, Text, { text: nameOf(car) });
    world.set(ring!, Circle, { radius: CAR_RADIUS * 0.6 * Math.max(1 - recharge, 0.01) });
    world.set(car, Visibility, {
      opacity: world.players.find(({ index }) => index === player)?.away ? 0.3 : 1,
    });
  }
  const scoreOf = (car: Entity): number => world.get(car, Car).score;
  const leaders = world
    .query(Car)
    .toSorted((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, LEADERS);
  world.set(world.single(Board), Label, {
    text: leaders.map((car) => `${scoreOf(car)}  ${nameOf(car)}`).join('\n'),
  });

  const { status, room, roundTrip } = world.net;
  const online =
    status === 'playing'
      ? `Room ${room}\n${world.players.length} of 16, ${Math.round(roundTrip)} ms`
      : status;
  world.set(world.single(Status), Label, { text: status === 'offline' ? 'Alone' : online });
}

export function throwSparks(world: World): void {
  for (const place of world.events(Bumped)) burst(world, world.single(Sparks), 6, place);
  for (const place of world.events(Fell)) {
    burst(world, world.single(Sparks), 50, place);
    shake(world, world.single(Camera));
  }
}
