import {
  Collider,
  ContactStarted,
  Transform,
  collisions,
  contactsEnded,
  contactsOf,
  contactsStarted,
  isTouching,
  tag,
} from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { arena } from './collision-support';

const Coin = tag('Coin');
const Player = tag('Player');

it('gives one enter and one exit for a slow pass through a sensor, which stops nothing', async () => {
  const { sim, world, spawn, at, enters, exits } = await arena();
  const coin = spawn({ x: 10, radius: 2, sensor: true }, Coin);
  const player = spawn({ vx: 2, radius: 1, response: 'bounce' }, Player);
  const story = Array.from({ length: 8 }, () => {
    sim.step();
    return `${'+'.repeat(enters().length)}${isTouching(world, player, coin) ? 'o' : '.'}${'-'.repeat(exits().length)}`;
  });
  expect(story.join(' ')).toBe('. . . +o o o .- .');
  expect(at(player)).toEqual([16, 0]);
});

it('reports, in order, every sensor that a bullet crosses within a tick, after a bounce too', async () => {
  const { sim, world, spawn, exits } = await arena();
  const coins = Array.from({ length: 50 }, (_, i) =>
    spawn({ x: -500 + 9 * i, radius: 1, sensor: true }, Coin),
  );
  spawn({ x: 20, width: 1, height: 10 });
  const bullet = spawn({ vx: 1000, response: 'bounce' });
  sim.step();
  expect([...contactsStarted(world, bullet, Coin)].map(({ other }) => other)).toEqual(coins.toReversed());
  expect(exits()).toHaveLength(51);
});

it('shows a contact from either side, with the normal towards the asker', async () => {
  const { sim, world, spawn } = await arena();
  const coin = spawn({ width: 10, height: 2 }, Coin);
  const player = spawn({ x: 3, y: 5, vy: -9, radius: 1, response: 'push' }, Player);
  sim.step();
  const up = { entity: player, other: coin, x: 3, y: 1, normalX: 0, normalY: 1 };
  const down = { ...up, entity: coin, other: player, normalY: -1 };
  expect([[...contactsStarted(world, Player, Coin)], contactsOf(world, player)]).toEqual([[up], [up]]);
  expect([[...contactsStarted(world, Coin)], contactsOf(world, coin)]).toEqual([[down], [down]]);
  expect([...contactsStarted(world, Coin, Coin)]).toEqual([]);
});

it('passes over an entity that the loop has despawned', async () => {
  const { sim, world, spawn } = await arena();
  spawn({ radius: 1 }, Coin);
  const [first] = [-2, 2].map((x) => spawn({ x, radius: 1.5 }, Player));
  sim.step();
  const winners = [];
  for (const { entity, other } of contactsStarted(world, Player, Coin)) {
    winners.push(entity);
    world.despawn(other);
  }
  expect(winners).toEqual([first]);
});

it.each([
  ['is despawned', (world, coin) => world.despawn(coin)],
  ['loses its Collider', (world, coin) => world.remove(coin, Collider)],
])('gives every system one exit when an entity %s', async (_, end) => {
  const seen = [];
  const watch = (stage) => ({ stage, run: (world) => seen.push(...contactsEnded(world, Player, Coin)) });
  const { sim, world, spawn } = await arena({}, { systems: [watch('update'), watch('late')] });
  const [coin, player] = [Coin, Player].map((kind) => spawn({ radius: 1 }, kind));
  sim.step();
  end(world, coin);
  expect(isTouching(world, player)).toBe(false);
  sim.step(5);
  expect(seen).toEqual(Array(2).fill({ entity: player, other: coin }));
});

it('does not take a new entity for the one whose id it got', async () => {
  let replace = false;
  const systems = [() => replace && game.spawn({ radius: 1 })];
  const game = await arena({}, { capacity: 2, systems });
  const pair = [0, 1].map(() => game.spawn({ radius: 1 }));
  game.sim.step().world.despawn(pair[1]);
  replace = true;
  game.sim.step();
  expect([game.exits(), game.enters()]).toEqual([[pair], [pair]]);
});

it('lets two colliders meet only if each hits the layer of the other', async () => {
  const { sim, world, spawn, enters } = await arena({ layers: ['ship', 'shot'] });
  const ship = spawn({ radius: 1, layer: 'ship', hits: 'default' });
  const shot = spawn({ radius: 1, layer: 'shot', hits: ['ship', 'shot'] });
  const rock = spawn({ radius: 1 });
  sim.step();
  expect(enters()).toEqual([[ship, rock]]);
  expect(world.get(shot, Collider)).toMatchObject({ layer: 'shot', hits: ['ship', 'shot'] });
});

it('works on the last of 32 layers', async () => {
  const { sim, spawn, enters } = await arena({ layers: Array.from({ length: 31 }, (_, i) => `n${i}`) });
  const pair = [0, 1].map(() => spawn({ radius: 1, layer: 'n30', hits: 'n30' }));
  sim.step();
  expect(enters()).toEqual([pair]);
});

it('tells a sensor and a player of all 2,000 bodies that crowd them, in bounded work', async () => {
  const { sim, world, spawn } = await arena({ layers: ['player'] });
  const zone = spawn({ radius: 50, sensor: true });
  const player = spawn({ radius: 5, layer: 'player', response: 'push' });
  for (let i = 0; i < 2000; i++) spawn({ x: i / 1000, radius: 5, response: 'push' });
  sim.step();
  expect([zone, player].map((entity) => contactsOf(world, entity).length)).toEqual([2001, 2001]);
  expect(world.events(ContactStarted).length).toBeLessThan(2000 * 20);
});

it('ends no contact in a crowd while its bodies still touch', async () => {
  const { sim, world, spawn, enters, exits } = await arena();
  const drift = () => world.random.range(-1, 1);
  for (let i = 0; i < 300; i++) spawn({ vx: drift(), vy: drift(), radius: 50 });
  sim.step();
  for (let tick = 0; tick < 5; tick++) {
    sim.step();
    expect([enters(), exits()]).toEqual([[], []]);
  }
});

describe('refuses', () => {
  it.each([
    [{ layer: 'wal' }, /Collider.layer: .*"wal".*default, wall/],
    [{ hits: ['wall', 'bal'] }, /Collider.hits: .*"bal".*default, wall/],
    [{ radius: -1 }, /Collider.radius: -1 .* 0 or above/],
    [{ mass: 0 }, /Collider.mass: 0 .* above 0/],
  ])('the collider %j', async (values, message) => {
    const { spawn } = await arena({ layers: ['wall'] });
    expect(() => spawn(values)).toThrow(message);
  });

  it.each([
    [{ layer: [] }, /"layer".*layers, contactLimit/],
    [{ layers: 'wall' }, /array of names/],
    [{ layers: ['all'] }, /cannot be named "all"/],
    [{ layers: [...'abcdefghijklmnopqrstuvwxyz012345'] }, /33 collision layers.*limit is 32/],
    [{ contactLimit: 0 }, /from 1 up/],
  ])('the options %j', (options, message) => expect(() => collisions(options)).toThrow(message));

  it('a Collider without the plugin', async () => {
    const { world } = await arena({}, { plugins: [] });
    expect(() => world.spawn(Transform, Collider)).toThrow('plugins: [collisions()]');
  });
});
