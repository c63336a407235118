// What each player sees. It runs at their machine alone, and reads the rules' state without changing it.
import {
  Camera,
  Layer,
  type LocalOptions,
  type LocalWorld,
  Sprite,
  Text,
  Transform,
  childOf,
  onAdded,
  tag,
} from 'tandem-engine';
import { particles } from 'tandem-engine/particles';
import { NIGHT, exhaust, rockLook, shipLook, sky, sparks, starLook } from './looks';
import { Aim, Exploded, FIELD, Rock, Round, Ship, Star } from './state';

const Score = tag('Score');
const Hint = tag('Hint');

function setup(world: LocalWorld): void {
  world.spawn(Camera({ ...FIELD, fit: 'expand', clearColor: NIGHT }));
  world.spawn(sky);
  world.spawn(Score, Layer({ name: 'ui' }), Transform({ y: 280 }), Text({ size: 26 }));
  world.spawn(
    Hint,
    Layer({ name: 'ui' }),
    Text({ size: 22, align: 'center', color: '#b9c6ff', maxWidth: 340 }),
  );
}

function sendAim(world: LocalWorld): void {
  const { x, isDown } = world.input.pointer;
  world.localPlayers[0].set(Aim, isDown ? { x, isDown: 1 } : { x: 0, isDown: 0 });
}

function showShipsAndSparks(world: LocalWorld): void {
  const me = world.localPlayers[0].player?.index;
  for (const ship of world.query(Ship))
    world.set(ship, Sprite, { tint: world.get(ship, Ship).player === me ? 'white' : '#ff9d6b' });
  for (const { x, y, isStar } of world.events(Exploded))
    world.spawn(Transform({ x, y }), sparks(isStar ? 'gold' : '#ff5d8f'));
}

function hintFor(world: LocalWorld): string {
  const { status, problem } = world.net;
  const { stars, lives } = world.resource(Round);
  if (status === 'ended') return problem;
  if (status === 'connecting' || status === 'reconnecting') return 'Connecting…';
  if (lives <= 0) return 'Game over\nPress Space or tap to play again';
  return stars ? '' : "Catch the stars, dodge the rocks\nSend this page's address to a friend";
}

function showScore(world: LocalWorld): void {
  const { stars, lives } = world.resource(Round);
  world.set(world.single(Score), Text, { text: `Stars ${stars}   ·   Lives ${Math.max(lives, 0)}` });
  world.set(world.single(Hint), Text, { text: hintFor(world) });
}

export const view: LocalOptions = {
  plugins: [particles()],
  setup,
  hooks: [
    onAdded(Star, (world, star) => world.add(star, starLook)),
    onAdded(Rock, (world, rock) => world.add(rock, rockLook)),
    onAdded(Ship, (world, ship) => {
      world.add(ship, shipLook);
      world.spawn(childOf(ship), Transform({ y: -22, z: -1 }), exhaust);
    }),
  ],
  systems: [{ run: sendAim, stage: 'input' }, showShipsAndSparks, { run: showScore, atStart: true }],
};
