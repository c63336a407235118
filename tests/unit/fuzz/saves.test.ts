import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { simulate } from 'tandem-engine/testing';
import { expect } from 'vitest';
import { fromCbor, toCbor } from '../../../src/formats/cbor';
import { pack } from '../../../src/formats/container';
import fixtureGame from '../../fixtures/formats/game';
import { damagedBytes, damagedData } from './damage';
import { fuzz, playAndDraw } from './harness';

/** Without its own system, which may rightly trip over a save that lacks its hero. */
const game = { ...fixtureGame, systems: [] };
const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url));
const NOT_IN_JSON = [
  undefined,
  NaN,
  Infinity,
  new Map(),
  new Set([1]),
  new Uint32Array(1),
  new Float64Array(2),
];

/** Damages the file, its encoded body or its decoded body. The last two get a good checksum. */
function damagedFile(kind, name) {
  const body = gunzipSync(fixture(name).subarray(16));
  const repacked = (encode) => (make) => () => {
    const { file, edits } = make();
    return { file: pack(kind, encode(file)), edits };
  };
  return fc.oneof(
    damagedBytes(fixture(name)),
    { weight: 2, arbitrary: damagedBytes(body).map(repacked((bytes) => bytes)) },
    { weight: 7, arbitrary: damagedData(fromCbor(body), NOT_IN_JSON).map(repacked(toCbor)) },
  );
}

fuzz('a save', {
  runs: 100,
  codes: ['file'],
  damage: () => damagedFile('save', 'v1.save'),
  async read(file) {
    const sim = await simulate(game);
    const hash = sim.hash();
    return sim.load(await file).catch((error) => {
      expect(sim.hash()).toBe(hash);
      throw error;
    });
  },
  async use(sim) {
    try {
      playAndDraw(sim.press('KeyA').step(40));
    } catch (error) {
      // Sound structure can still hold nonsense, such as a clock far ahead of its timers. That must end by name.
      if (error.code === 'system-threw') return;
      throw error;
    }
    sim.world.spawn();
    await sim.load(await sim.save());
  },
});

fuzz('a replay', {
  runs: 80,
  // The game's setup may refuse the replay's parameters.
  codes: ['file', 'system-threw'],
  damage: () => fc.oneof(damagedFile('replay', 'v1.replay'), damagedFile('replay', 'v1-from-save.replay')),
  read: async (file) => simulate(game, { replay: await file }),
  async use(sim) {
    await sim.seek(Math.min(sim.range.end, sim.range.start + 300));
    expect(sim.changes).toBeInstanceOf(Array);
  },
});
