import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Layer, Transform } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { hashData } from '../../../src/ecs/plain-data';
import { fromCbor, toCbor } from '../../../src/formats/cbor';
import { pack } from '../../../src/formats/container';
import game, { Coin, Hero, Tally } from '../../fixtures/formats/game';

const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url));
const bodyOf = (name) => fromCbor(gunzipSync(fixture(name).subarray(16)));

/** What 300 ticks of the fixtures' input come to: a second right at 90, half a second left, and ten coins. */
function expectFixtureState({ world }) {
  const hero = world.single(Hero);
  expect(world.tick).toBe(300);
  expect(world.get(hero, Transform).x).toBeCloseTo(45, 3);
  expect(world.get(hero, Hero)).toEqual({
    speed: 90,
    wealth: 1,
    lives: 5,
    armed: true,
    tint: '#ffd700',
    mood: 'angry',
    skin: 'fancy',
    name: 'Zoë',
    pet: world.children(hero)[2],
    bag: { items: new Map([['coin', 10]]), seen: new Set([0]) },
  });
  expect(world.query(Coin).map((coin) => world.get(coin, Layer).name)).toEqual(['loot', 'loot', 'loot']);
  expect(world.resource(Tally).notes).toEqual([{ at: [1, -0] }]);
}

test('a version 1 save opens, and plays on', async () => {
  const sim = await (await simulate(game)).load(fixture('v1.save'));
  expectFixtureState(sim);
  expect(sim.hold('KeyD').step(60).world.resource(Tally).coins).toBe(12);
});

test('a version 1 replay plays to its recorded hashes', async () => {
  expectFixtureState(await (await simulate(game, { replay: fixture('v1.replay') })).play());
});

test('a version 1 replay that begins at a save plays to its recorded hashes', async () => {
  const sim = await simulate(game, { replay: fixture('v1-from-save.replay') });
  expectFixtureState(sim);
  const { world } = await sim.play();
  expect(world.get(world.single(Hero), Transform).x).toBeCloseTo(45 - 130 * 1.5, 3);
});

test('plain data comes back exactly', () => {
  const options = {
    withBigInt: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    stringUnit: 'binary',
  };
  const odd = [
    '\ud83d',
    '\ufeffa',
    { '\udc00': -0 },
    JSON.parse('{"__proto__":1}'),
    [undefined, NaN, 2 ** 53, 2 ** 64],
  ];
  const property = fc.property(fc.anything(options), (value) => {
    const back = fromCbor(toCbor(value));
    expect(hashData(back, '').digest()).toBe(hashData(value, '').digest());
    expect(back).toEqual(value);
  });
  fc.assert(property, { examples: odd.map((value) => [value]), numRuns: 300 });
});

test('one object stays one object, and an explosion of sharing is refused', () => {
  const inner = { list: [1] };
  const [a, b, c] = fromCbor(toCbor([inner, new Map([[inner, inner.list]]), { list: [1] }]));
  expect([b.get(a) === a.list, c === a]).toEqual([true, false]);
  let tower = [];
  for (let i = 0; i < 6; i++) tower = Array(100).fill(tower);
  expect(() => fromCbor(toCbor(tower))).toThrow('over 50 million values');
});

test('a truncated, foreign, newer or damaged file is refused with the cause, and the game is untouched', async () => {
  const sim = (await simulate(game)).step(7);
  const [save, hash] = [fixture('v1.save'), sim.hash()];
  const text = (string) => new TextEncoder().encode(string);
  const cases = [
    [save.subarray(0, 0), 'the file is empty'],
    [save.subarray(0, 5), 'cut short, after 5 bytes'],
    [save.subarray(0, -1), `cut short, after ${save.length - 1} bytes of ${save.length}`],
    [save.with(8, 3), 'its format is version 3'],
    [save.with(200, save[200] ^ 1), 'checksum'],
    [Buffer.concat([save, text('\n')]), 'damaged'],
    [fixture('v1.replay'), 'the file is a replay'],
    [text('\n<!doctype html>'), 'a web page'],
    [text('{"score":1}'), 'not a Tandem save'],
    ['game.save', "Give the file's bytes"],
  ];
  for (const [file, cause] of cases) await expect(sim.load(file)).rejects.toThrow(cause);
  expect(sim.hash()).toBe(hash);
  await expect(simulate(game, { replay: save })).rejects.toThrow('the file is a save');
  for (const form of [new Blob([save]), new Uint8Array(save).buffer])
    expectFixtureState(await sim.load(form));
});

test('no flipped bit gives a wrong game', async () => {
  const save = fixture('v1.save');
  const sim = await (await simulate(game)).load(save);
  const hash = sim.hash();
  const property = fc.asyncProperty(fc.nat(save.length - 1), fc.nat(7), async (at, bit) => {
    await sim.load(save.with(at, save[at] ^ (1 << bit))).catch((error) => expect(error.code).toBe('file'));
    expect(sim.hash()).toBe(hash);
  });
  await fc.assert(property);
});

test('a body of millions of empty objects is refused before they are built', () => {
  const count = 100_000_000;
  const body = Buffer.alloc(5 + count, 0xa0);
  body.writeUInt32BE(count, body.writeUInt8(0x9a));
  expect(() => fromCbor(body)).toThrow('over 5 million objects and arrays');
});

test('a file with a good checksum and bad contents is refused', async () => {
  const sim = await simulate(game);
  const hash = sim.hash();
  const spoil = async (kind, change) => {
    const body = bodyOf(`v1.${kind}`);
    change(body);
    return pack(kind, toCbor(body));
  };
  const flaws = [
    (state) => delete state.clock,
    (state) => (state.resources.get('Input').fields.get('state').values[0].wheel = true),
    (state) => (state.resources.get('AssetStatuses').fields.get('changed').values[0] = []),
    (state) => (state.entities.parent[0] = state.entities.ids[1]),
    (state) => (state.entities.ids[3] = 9999),
    (state) => (state.allocator.freeIds[0] = 1),
    (state) => (state.components.get('Hero').entities[0] = state.allocator.freeIds[0]),
    (state) => (state.components.get('Hero').fields.get('speed').values = new Float32Array(2)),
    (state) =>
      (state.resources.get('Tally').fields.get('notes').values = [
        JSON.parse('['.repeat(200) + ']'.repeat(200)),
      ]),
  ];
  for (const flaw of flaws)
    await expect(sim.load(await spoil('save', flaw)).then(() => 'loaded')).rejects.toThrow('it is damaged');
  expect(sim.hash()).toBe(hash);
  for (const flaw of [
    (file) => (file.end = 3),
    (file) => file.gaps.pop(),
    (file) => (file.events[0].type = 'x'),
  ]) {
    await expect(simulate(game, { replay: await spoil('replay', flaw) })).rejects.toThrow('it is damaged');
  }
});
