// Players without a page, who reach a real server as the worker's client does.
import { simulate } from 'tandem-engine/testing';
import { onTestFinished } from 'vitest';
import { buildOf } from '../../src/net/checks';
import { MatchClient } from '../../src/net/client/client';
import { colyseusTransport } from '../../src/net/client/colyseus';
import { createNodeHost } from '../../src/server/node-host';
import { Simulation, localPartOf } from '../../src/simulation/simulation';
import { DEFAULT_VIEWPORT } from '../../src/systems/core/input/state';

export async function play(url, game, { credentials, ...options } = {}) {
  const settings = { seed: 1, viewport: DEFAULT_VIEWPORT, host: createNodeHost('.', 30) };
  const simulation = new Simulation(game, { ...settings, online: true }, await localPartOf(game));
  await simulation.loadNeededAssets();
  const transport = colyseusTransport(new URL(url), { credentials });
  let skipped = 0;
  const client = new MatchClient(simulation, transport, {
    ...options,
    now: () => performance.now() + skipped,
    onDesync() {},
  });
  await client.start();
  const timer = setInterval(() => (client.poll(), client.advance(1, [])), 1000 / 60);
  const leave = () => (clearInterval(timer), client.leave());
  onTestFinished(leave);
  return {
    client,
    leave,
    /** Puts this player's clock forward. */
    skip: (seconds) => (skipped += seconds * 1000),
    world: simulation.world,
    me: simulation.local.world.localPlayers[0],
    net: () => client.state,
    status: () => client.state.status,
  };
}

/** Asks for a place without taking it. */
export async function ask(url, game, fields = {}) {
  const build = buildOf((await simulate(game)).simulation);
  const response = await fetch(`${url}tandem/join`, {
    method: 'POST',
    body: JSON.stringify({ build, names: [''], ...fields }),
  });
  return { status: response.status, ...(await response.json()) };
}
