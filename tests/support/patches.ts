import { defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect } from 'vitest';
import { adoptState } from '../../src/simulation/saves/adopt-state';
import { exportState } from '../../src/simulation/saves/export-state';

/** Plays one version of a game, and offers both ways of going on in another. `played` is what `play` returned. */
export async function patch(before, after, play = () => {}) {
  async function start(parts) {
    const sim = await simulate(defineGame({ capacity: 64, saves: { name: 'patched' }, ...parts }));
    await sim.loadAssets();
    return sim;
  }
  const old = (await start(before)).step(3);
  const played = play(old.world);
  const save = await old.step(5).save();
  const load = async () => (await (await start(after)).load(save)).step(3);
  return {
    played,
    load,
    async hotReload() {
      const sim = await start(after);
      const state = exportState(old.simulation, old.snapshot());
      return sim.restore(await adoptState(sim.simulation, state, { lenient: true })).step(3);
    },
    async expectRefusal(name) {
      const message = expect.stringMatching(new RegExp(`${name}.*migrate`, 's'));
      await expect(load()).rejects.toMatchObject({ code: 'file', message });
    },
  };
}
