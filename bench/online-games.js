import { Velocity, defineGame } from 'tandem-engine';
import { createNodeHost } from '../src/server/node-host';
import { Simulation, localPartOf } from '../src/simulation/simulation';
import { DEFAULT_VIEWPORT } from '../src/systems/core/input/state';
import { times } from './timing.js';
import { WORLDS, anyWay, scatter } from './worlds.js';

export { Transform } from 'tandem-engine';
export { hostGames } from 'tandem-engine/server';
export { simulate, simulateMatch } from 'tandem-engine/testing';
export { default as pong } from '../sandbox/pong/game';
export { paddleOf } from '../sandbox/pong/rules/state';
export { buildOf } from '../src/net/checks';
export { MatchClient } from '../src/net/client/client';
export { colyseusTransport } from '../src/net/client/colyseus';
export { Rollback } from '../src/net/client/rollback';
export { toServer } from '../src/net/protocol';
export { restoreTo, snapshotOf } from '../src/simulation/state';

const shared = { players: { min: 1, max: 8 }, actions: { move: { negative: ['KeyS'], positive: ['KeyW'] } } };

export const worldNamed = (name) => defineGame({ ...shared, ...WORLDS[name], capacity: 4096 });

/** Each player steers one of the moving entities. */
export const crowd = (count) =>
  defineGame({
    ...shared,
    capacity: count + 8,
    setup: (world) => times(count, () => world.spawn(scatter(world, 1000), Velocity(anyWay(world)))),
    systems: [
      function steer(world) {
        for (const { index, input } of world.players)
          world.set(world.query(Velocity)[index], Velocity, { y: 99 * input.axis('move') });
      },
    ],
  });

/** As a production build's worker has it, without the development checks. */
export async function createSimulation(game) {
  const options = { seed: 1, viewport: DEFAULT_VIEWPORT, host: createNodeHost(import.meta.dirname, 30) };
  const simulation = new Simulation(game, options, await localPartOf(game));
  await simulation.loadNeededAssets();
  return simulation;
}
