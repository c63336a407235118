import { Transform } from 'tandem-engine';
import { verifyReplay } from 'tandem-engine/server';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { Editor } from '../../../src/devtools/inspector/worker/editor';
import { decodeReplay, encodeReplay } from '../../../src/formats/replay-file';
import { Duel, duel, shipOf } from '../../support/duel';

const game = duel();
const round = (value) => ({ entity: null, table: Duel.id, field: 'round', isLocal: false, value });

test('edits at the start, in the past and at the end seek, replay and undo exactly', async () => {
  const sim = await simulate(game);
  sim.timeline.keeping = true;
  const editor = new Editor(sim.timeline);
  editor.edit(round(7));
  const unedited = sim.hold('KeyW').step(300).hash();
  const place = () => sim.world.get(shipOf(sim.world, 0), Transform).y;
  await sim.seek(100);
  const entity = sim.world.ref(shipOf(sim.world, 0));
  editor.edit({ entity, table: 'tandem:Transform', field: 'y', isLocal: false, value: -50 });
  const hashes = [[100, sim.hash()]];
  await sim.seek(300);
  // The key is still held for 200 ticks, at 5 units each.
  expect(place()).toBe(950);
  editor.edit(round(8));
  hashes.push([300, sim.hash()]);
  for (const tick of [0, 99, 200]) hashes.push([tick, (await sim.seek(tick)).hash()]);
  await sim.seek(300);

  const file = await sim.saveReplay();
  const played = await simulate(game, { replay: file });
  expect(played.world.resource(Duel).round).toBe(7);
  expect((await played.play()).hash()).toBe(hashes[1][1]);
  for (const [tick, hash] of hashes) expect((await played.seek(tick)).hash(), `tick ${tick}`).toBe(hash);
  await expect(verifyReplay(game, file)).rejects.toThrow('holds an edit from the inspector');

  await editor.undo();
  await editor.undo();
  expect([sim.world.tick, place(), (await sim.seek(300)).hash()]).toEqual([100, 500, unedited]);
  await editor.undo();
  expect(sim.world.resource(Duel).round).toBe(1);
  await sim.seek(300);
  expect((await verifyReplay(game, await sim.saveReplay())).ticks).toBe(300);
});

test('a branch drops the edits after it, and a file with an edit past its end is damaged', async () => {
  const sim = await simulate(game);
  const editor = new Editor(sim.timeline);
  for (const value of [2, 3]) {
    sim.step(5);
    editor.edit(round(value));
  }
  (await sim.seek(5)).step(10);
  const recording = await decodeReplay(await sim.saveReplay());
  expect(recording.edits).toEqual([{ tick: 5, entity: null, table: Duel.id, field: 'round', value: 2 }]);
  const late = await encodeReplay({ ...recording, edits: [{ ...recording.edits[0], tick: 16 }] });
  await expect(decodeReplay(late)).rejects.toThrow('its ticks do not fit together');
});
