// The whole game, with no DOM in it: it runs in the worker, and in Node for the tests.
import {
  Camera,
  Collider,
  type Entity,
  Layer,
  Lifetime,
  Text,
  Transform,
  Velocity,
  type World,
  childOf,
  collisions,
  contactsStarted,
  defineGame,
  every,
  i32,
  math,
  resource,
  tag,
} from 'tandem-engine';
import { particles } from 'tandem-engine/particles';
import { NIGHT, assets, exhaust, rockLook, shipLook, sky, sparks, starLook } from './looks';

/** Units a second. Change it and save while you play. */
const SHIP_SPEED = 480;
const LIVES = 3;

export const Ship = tag('Ship');
export const Star = tag('Star');
export const Rock = tag('Rock');
const Score = tag('Score');
const Hint = tag('Hint');

/** State lives in components and resources, never in variables, so that hot reload and replays keep it. */
export const Round = resource('Round', { stars: i32(), lives: i32(LIVES) });

const isPlaying = (world: World): boolean => world.resource(Round).lives > 0;
/** How far from the middle things may be. */
const reach = (world: World): number => Math.min(world.screen.width, 800) / 2 - 32;

function setup(world: World): void {
  world.spawn(Camera({ width: 360, height: 640, fit: 'expand', clearColor: NIGHT }));
  world.spawn(sky);
  const flame = world.spawn(Transform({ y: -22 }), exhaust);
  const ship = world.spawn(Ship, Transform({ y: -220 }), Velocity, shipLook, Collider({ radius: 24 }));
  world.add(flame, childOf(ship));
  world.spawn(Score, Layer({ name: 'ui' }), Transform({ y: 280 }), Text({ size: 26 }));
  world.spawn(Hint, Layer({ name: 'ui' }), Text({ size: 22, align: 'center', color: '#b9c6ff' }));
}

function steer(world: World): void {
  const { input } = world;
  const ship = world.single(Ship);
  const { x, angle } = world.columns(Transform);
  // A finger or the mouse pulls the ship towards itself.
  const push = input.pointer.isDown
    ? math.clamp((input.pointer.x - x[ship]) / 30, -1, 1)
    : input.axis('move');
  x[ship] = math.clamp(x[ship] + push * SHIP_SPEED * world.dt, -reach(world), reach(world));
  angle[ship] = math.lerp(angle[ship], -push * 0.3, 0.2);
}

function dropSomething(world: World): void {
  const { random } = world;
  const speed = random.range(160, 240) + world.resource(Round).stars * 6;
  world.spawn(
    ...(random.chance(0.5) ? [Star, starLook] : [Rock, rockLook]),
    Transform({ x: random.range(-reach(world), reach(world)), y: world.screen.height / 2 + 40 }),
    Velocity({ y: -speed, spin: random.range(-2, 2) }),
    Collider({ radius: 20 }),
    Lifetime({ seconds: 8 }),
  );
}

function explode(world: World, entity: Entity, color: string): void {
  const { x, y } = world.get(entity, Transform);
  world.spawn(Transform({ x, y }), sparks(color));
  world.despawn(entity);
}

function collect(world: World): void {
  const round = world.resource(Round);
  for (const { other } of contactsStarted(world, Ship, Star)) {
    round.stars++;
    world.playSound(assets.chime);
    explode(world, other, 'gold');
  }
  for (const { other } of contactsStarted(world, Ship, Rock)) {
    round.lives--;
    explode(world, other, '#ff5d8f');
  }
}

function playAgain(world: World): void {
  if (isPlaying(world) || !world.input.justPressed('again')) return;
  for (const rock of world.query(Rock)) explode(world, rock, '#ff5d8f');
  Object.assign(world.resource(Round), { stars: 0, lives: LIVES });
}

function showScore(world: World): void {
  const { stars, lives } = world.resource(Round);
  world.set(world.single(Score), Text, { text: `Stars ${stars}   ·   Lives ${Math.max(lives, 0)}` });
  let hint = '';
  if (!isPlaying(world)) hint = 'Game over\nPress Space or tap to play again';
  else if (stars === 0) hint = 'Catch the stars, dodge the rocks\nUse the arrow keys, or drag';
  world.set(world.single(Hint), Text, { text: hint });
}

export default defineGame({
  plugins: [collisions(), particles()],
  assets,
  actions: {
    move: { negative: ['ArrowLeft', 'KeyA'], positive: ['ArrowRight', 'KeyD'], gamepad: 'LeftX' },
    again: ['Space', 'Enter', 'Touch', 'MouseLeft', 'PadA'],
  },
  setup,
  systems: [
    steer,
    { run: dropSomething, when: [isPlaying, every(0.4)] },
    { run: collect, when: isPlaying },
    playAgain,
    { run: showScore, atStart: true },
  ],
});
