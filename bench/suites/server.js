import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import { loadBuilt } from '../load-built.js';

const [WARM_UP_MS, MEASURED_MS] = [6000, 10_000];
const [ACTION, VALUE] = [3, 4];

/** What a player's machine sends in a tick, beside its pings. */
const HABITS = {
  pointers: (seat, tick) => [[VALUE, seat, 0, [Math.round(250 * Math.sin(tick / 20 + seat)), 1]]],
  keys: (seat, tick) => (tick % 15 ? [] : [[ACTION, seat, 0, [128, 0, -128, 0][(tick / 15) % 4]]]),
};

async function withServer(file, use) {
  const server = fork(new URL('../match-server.js', import.meta.url), file ? [file] : [], {
    execArgv: ['--expose-gc'],
  });
  try {
    const [url] = await once(server, 'message');
    return await use(
      url,
      async (collects = false) => (server.send(collects), (await once(server, 'message'))[0]),
    );
  } finally {
    server.disconnect();
    await once(server, 'exit');
  }
}

/** Plays this many matches with players that only send, and returns what the server used. Without `isTandem` it relays. */
async function load(games, { isTandem, matches, habit }) {
  const { buildOf, createSimulation, colyseusTransport, toServer, pong, file } = games;
  const build = buildOf(await createSimulation(pong));
  async function connect(url, room) {
    if (!isTandem) {
      const joined = await new Client(url).joinOrCreate('relay');
      joined.onMessage(0, () => {});
      joined.reconnection.enabled = false;
      return { send: (bytes) => joined.sendBytes(0, bytes), close: () => joined.leave(false) };
    }
    const ticket = await colyseusTransport(new URL(url), {}).join({ build, room, names: [''] });
    return new Promise((resolve) => {
      const link = ticket.open({ onMessage: () => resolve(link), onClose() {} });
    });
  }
  return withServer(isTandem && file, async (url, usage) => {
    const empty = await usage(true);
    const links = [];
    let tick = 0;
    const began = performance.now();
    // Players are spread over the tick, as real ones are.
    const timer = setInterval(() => {
      for (const due = (performance.now() - began) * 0.06 * 4; tick < due; tick++) {
        for (let i = tick % 4; i < links.length; i += 4) {
          const own = (tick >> 2) + i;
          const events = HABITS[habit](i % 2, own);
          if (events.length) links[i].send(toServer.encode(['input', 0, events]));
          if (own % 15 === 7) links[i].send(toServer.encode(['ping', performance.now()]));
        }
      }
    }, 4);
    try {
      for (let i = 0; i < 2 * matches; i++) links.push(await connect(url, `R${i >> 1}`));
      await sleep(WARM_UP_MS);
      const before = await usage();
      await sleep(MEASURED_MS);
      const after = await usage();
      if (isTandem && after.players !== links.length)
        throw new Error(`Only ${after.players} players were left.`);
      return {
        cpu: ((after.cpu - before.cpu) / (after.now - before.now) / matches) * 1000,
        onTime: 100 - (100 * (after.lateTicks - before.lateTicks)) / (after.ticks - before.ticks),
        megabytes: (after.megabytes - empty.megabytes) / matches,
      };
    } finally {
      clearInterval(timer);
      for (const link of links) link.close();
    }
  });
}

async function matches() {
  const games = await loadBuilt('online-games');
  const rows = [];
  for (const habit of Object.keys(HABITS)) {
    const [ours, relay] = [
      await load(games, { isTandem: true, matches: 100, habit }),
      await load(games, { matches: 100, habit }),
    ];
    const of = `pong played with ${habit}`;
    rows.push(
      {
        name: `Server CPU for a match of ${of}`,
        unit: 'ms/s',
        ours: ours.cpu,
        peer: relay.cpu,
        peerName: 'a bare Colyseus relay',
        limit: 2,
      },
      {
        name: `100 matches of ${of}, in one process: ticks on time`,
        unit: '%',
        ours: ours.onTime,
        atLeast: 99,
      },
      { name: `100 matches of ${of}: resident memory for each`, unit: 'MB', ours: ours.megabytes, limit: 5 },
    );
  }
  return rows;
}

async function join({ alternate }) {
  const { createSimulation, colyseusTransport, MatchClient, crowd, file } = await loadBuilt('online-games');
  return withServer(file, async (url) => {
    const stops = [];
    async function timeToJoin() {
      const began = performance.now();
      const options = { room: 'CROWD', now: () => performance.now(), onDesync() {} };
      const client = new MatchClient(
        await createSimulation(crowd(2000)),
        colyseusTransport(new URL(url), {}),
        options,
      );
      await client.start();
      const timer = setInterval(() => (client.poll(), client.advance(1, [])), 1000 / 60);
      stops.push(() => (clearInterval(timer), client.leave()));
      while (!client.simulation.local.world.localPlayers[0].player) {
        if (client.status === 'ended') throw new Error(client.state.problem);
        await sleep(1);
      }
      return performance.now() - began;
    }
    await timeToJoin();
    await sleep(1000);
    const [ours] = await alternate(5, timeToJoin);
    for (const stop of stops) stop();
    return [
      {
        name: 'Joining a running world of 2,000 entities, on loopback, until seated',
        unit: 'ms',
        ours,
        limit: 1000,
      },
    ];
  });
}

export default { matches, join };
