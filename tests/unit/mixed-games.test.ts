// Random games that mix every plugin. MIXED_GAMES sets how many are played.
import { Random } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { FrameMaker } from '../../src/simulation/frame-maker';
import { BufferPool } from '../../src/workers/buffer-pool';
import { giveInput, mixedGame } from '../support/mixed-game/script';

const FIRST_SEED = Number(process.env.PROPERTY_SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.MIXED_GAMES ?? 8) }, (_, i) => FIRST_SEED + i);
const TICKS = 100;

test.each(seeds)(
  'in game %i, a restore, a load, a replay and a seek each equal the unbroken run',
  async (seed) => {
    const { game, edit } = mixedGame(seed);
    const random = new Random(`${seed} test`);
    // Edits between ticks, as in a paused game, are in no replay. So they end at some tick, and replays begin there.
    const lastEdit = random.pick([0, random.int(1, 70)]);
    const start = () => simulate(game, { seed });

    async function playTo(sim, last, look) {
      while (sim.world.tick < last) {
        await giveInput(sim, seed);
        const { world } = sim.step();
        const editing = new Random(`${seed} edit ${world.tick}`);
        while (world.tick <= lastEdit && editing.chance(0.4)) edit(world, editing.int(0, 1e9));
        await look?.(sim);
      }
      return sim;
    }

    const stops = [lastEdit, random.int(1, lastEdit || 50), random.int(1, TICKS)];
    const [hashes, snapshots, saves] = [[], [], []];
    const watched = await start();
    const frames = new FrameMaker(watched.simulation, new BufferPool());
    async function note(sim) {
      const { tick, input } = sim.world;
      hashes[tick] = sim.hash();
      if (tick % 7 === 0) frames.make({ viewport: input.viewport, textureSlots: 16 });
      if (stops.includes(tick)) [snapshots[tick], saves[tick]] = [sim.snapshot(), await sim.save()];
    }
    await note(watched);
    await playTo(watched, TICKS, note);
    const expectSame = (after) => (sim) =>
      expect(sim.hash(), `${after}, tick ${sim.world.tick}`).toBe(hashes[sim.world.tick]);

    const unbroken = await playTo(await start(), TICKS);
    expectSame('never looked at')(unbroken);

    for (const tick of stops.slice(1)) {
      await watched.restore(snapshots[tick]).loadAssets();
      watched.restore(snapshots[tick]);
      await playTo(watched, Math.min(tick + 25, TICKS), expectSame(`restored to ${tick}`));
    }
    const loaded = await (await start()).load(saves[stops[1]]);
    await playTo(loaded, Math.min(stops[1] + 25, TICKS), expectSame(`loaded at ${stops[1]}`));

    const recorded = lastEdit ? await playTo(await loaded.load(saves[lastEdit]), TICKS) : unbroken;
    const replay = await simulate(game, { replay: await recorded.saveReplay() });
    expectSame('replayed')(await replay.play());
    for (let i = 0; i < 3; i++) {
      expectSame('sought in the replay')(await replay.seek(random.int(lastEdit, TICKS)));
    }
    expectSame('sought')(await recorded.seek(random.int(lastEdit, TICKS)));
  },
);
