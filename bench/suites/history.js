import { loadBuilt } from '../load-built.js';
import { median } from '../tools.js';

const MINUTE = 3600;

/** A key every third of a second or so, and Enter now and then, which starts the next match. */
function playPong(sim, ticks) {
  for (let i = ticks / 30; sim.world.tick < ticks; i++) {
    if (i % 20 === 0) sim.press('Enter');
    const key = (i * i) % 7 < 3 ? 'KeyW' : 'KeyS';
    sim
      .hold(key)
      .type(key[3].toLowerCase())
      .step(5 + ((i * i * 7) % 23));
    sim.release(key).step(1 + ((i * i * 5) % 13));
  }
}

export default async function ({ cpuTime }) {
  const { simulate, pong, stress, outDir } = await loadBuilt('history-games');

  /** Plays a game with its log, hashes and keyframes and without them, by turns of ten seconds. */
  async function measureHistory(game, options, ticks, play) {
    const sims = [await simulate({ ...game, history: true }, options), await simulate(game, options)];
    sims[1].timeline.stepShared = (input) => sims[1].simulation.step(input);
    // As in a production build, which does not watch for calls of Math.random and the like.
    for (const { simulation } of sims) simulation.watch = (work) => work();
    const times = [0, 0];
    for (let turn = 0; turn * 600 < ticks; turn++) {
      for (const side of turn % 2 ? [0, 1] : [1, 0]) {
        const time = await cpuTime(() => play(sims[side], (turn + 1) * 600));
        // The first turns pay for compiling.
        if (turn >= 2) times[side] += time;
      }
    }
    const [ours, peer] = times.map((time) => (time * 1000) / (ticks - 1200));
    return [sims[0], { unit: 'µs', ours, peer, peerName: 'without history', limit: 1.1 }];
  }

  // Keyframes and hashes are rare, so they would otherwise be compiled, once, in the middle of the measurement.
  const warmUp = await simulate(pong, { root: outDir });
  for (let i = 0; i < 1000; i++) {
    warmUp.step().timeline.keyframes.add(warmUp.snapshot());
    warmUp.timeline.recorder.check();
  }
  warmUp.timeline.keyframes.dropAfter(0);

  const [sim, ofPong] = await measureHistory(pong, { root: outDir }, 10 * MINUTE, playPong);
  const replay = await sim.saveReplay();

  const seeks = [];
  for (let i = 1; i <= 100; i++) {
    const tick = sim.range.end - ((i * 2221) % MINUTE);
    seeks.push(
      Math.min(
        await cpuTime(() => sim.seek(tick)),
        await sim.seek(0).then(() => cpuTime(() => sim.seek(tick))),
      ),
    );
  }
  if (sim.divergence) throw sim.divergence;

  const stepTo = (crowd, tick) => crowd.step(tick - crowd.world.tick);
  const [, ofCrowd] = await measureHistory(stress, { params: { sprites: 100_000 } }, 3 * MINUTE, stepTo);
  return [
    { name: 'Replay of ten minutes of keyboard pong', unit: 'kB', ours: replay.length / 1000, limit: 50 },
    { name: 'Seek within the last minute of pong: median CPU', unit: 'ms', ours: median(seeks), limit: 50 },
    {
      name: 'Seek within the last minute of pong: worst of 100',
      unit: 'ms',
      ours: Math.max(...seeks),
      limit: 50,
    },
    { name: 'A tick with history: pong', ...ofPong },
    { name: 'A tick with history: 100,000 moving sprites', ...ofCrowd },
  ];
}
