import { once } from 'node:events';
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hostGames, verifyReplay } from 'tandem-engine/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { toServer } from '../../src/net/protocol';
import { Duel, Say, duel } from '../support/duel';
import { ask, play } from './players';

function explode(world) {
  if (world.resource(Duel).said.includes('0: boom') && isServer(world)) throw new Error('Boom');
}
const clientWorlds = new Set();
const isServer = (world) => !clientWorlds.has(world);
const game = duel({ hitsToWin: 1, systems: [explode] });

async function host(options) {
  const onError = vi.fn();
  const server = await hostGames({ duel: game }, { port: 0, onError, ...options });
  onTestFinished(() => server.close());
  async function enter(more) {
    const player = await play(server.url, game, more);
    clientWorlds.add(player.world);
    return player;
  }
  async function pair(more) {
    const both = [await enter(more), await enter(more)];
    await expect.poll(() => both.map(({ status }) => status())).toEqual(['playing', 'playing']);
    return both;
  }
  return { ...server, onError, join: enter, pair };
}

/** Waits until the player's state has been found equal to the server's once more. */
async function expectGoingOn({ net }) {
  const { confirmedTick } = net();
  await expect.poll(() => net().checked?.tick).toBeGreaterThan(confirmedTick);
  expect(net()).toMatchObject({ status: 'playing', desyncs: 0 });
}

test('it listens on loopback, pairs quick matches, keeps them out of private rooms, and frees empty ones', async () => {
  const { url, join, pair, stats, onError } = await host();
  expect(new URL(url).hostname).toBe('127.0.0.1');
  const friend = await join({ room: 'secret ' });
  const strangers = await pair();
  expect(friend.net()).toMatchObject({ status: 'waiting', room: 'SECRET' });
  expect(strangers[0].net().room).toBe(strangers[1].net().room);
  await expectGoingOn(strangers[0]);
  expect(stats()).toMatchObject({ matches: 2, players: 3 });
  for (const player of [friend, ...strangers]) player.leave();
  await expect.poll(() => stats().matches).toBe(0);
  expect(onError).not.toHaveBeenCalled();
});

test('it lists no rooms, and has none of the matchmaking routes of Colyseus', async () => {
  const { url, join } = await host();
  await join({ room: 'SECRET' });
  for (const path of ['matchmake/', 'matchmake/duel', 'tandem/matchmake/joinOrCreate/duel', 'tandem/']) {
    for (const method of ['GET', 'POST'])
      expect((await fetch(url + path, { method })).status, path).toBe(404);
  }
});

test('the hooks decide who joins, and get the result with their users and a replay', async () => {
  const onResult = vi.fn();
  function admit({ credentials }) {
    if (!credentials) throw new Error('Sign in first.');
    return { id: credentials };
  }
  const { join } = await host({ admit, onResult });
  expect((await join()).net()).toMatchObject({ status: 'ended', problem: 'Sign in first.' });
  const [ann] = [
    await join({ credentials: 'a', name: '<b>Ann' }),
    await join({ credentials: 'b', name: 'Bo' }),
  ];
  await expect.poll(() => ann.world.players.length).toBe(2);
  ann.me.input.drive('fire', 1);
  await expect.poll(() => onResult.mock.calls.length).toBe(1);
  const [{ result, players, replay }] = onResult.mock.calls[0];
  expect([result, players]).toEqual([
    { winner: 0 },
    [
      { index: 0, name: '<b>Ann', user: { id: 'a' } },
      { index: 1, name: 'Bo', user: { id: 'b' } },
    ],
  ]);
  expect((await verifyReplay(game, await replay())).results).toEqual([result]);
});

test('a system that throws ends its own room only', async () => {
  const { pair, onError } = await host();
  const [[doomed, other], [bystander]] = [await pair({ room: 'A' }), await pair({ room: 'B' })];
  await expect.poll(() => doomed.me.player).toBeTruthy();
  doomed.me.send(Say, { text: 'boom' });
  await expect.poll(() => other.net().problem).toContain('the game failed on the server');
  expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([expect.stringContaining('Boom')]);
  await expectGoingOn(bystander);
});

test('it refuses another build, a bad request, a room too many, and guessing', async () => {
  const { url } = await host({ maxRooms: 2, joinsPerMinute: 8 });
  expect(await ask(url, game, { build: 'old' })).toMatchObject({
    status: 403,
    problem: expect.stringContaining('Reload'),
  });
  expect(await ask(url, game, { names: 5 })).toMatchObject({ status: 403 });
  expect(await ask(url, game, { credentials: 'x'.repeat(20_000) })).toMatchObject({ status: 403 });
  const statuses = [];
  while (statuses.at(-1) !== 429)
    statuses.push((await ask(url, game, { room: `R${statuses.length}` })).status);
  expect(statuses.slice(0, 5)).toEqual([200, 200, 503, 503, 503]);
  expect(statuses.length).toBeLessThan(20);
});

test("rubbish in Colyseus's own protocol ends no more than its connection", async () => {
  const { url, pair } = await host();
  const [player] = await pair({ room: 'A' });
  for (const bytes of [
    [13, 0xc1, 0xff],
    [13, 0xd9, 100, ...Array(100).fill(97)],
    [17],
    [12, 0xdb, 255, 255, 255, 255],
    Array(20_000).fill(17),
  ]) {
    const { processId, roomId, sessionId } = (await ask(url, game, { room: 'A', names: [] })).reservation;
    const socket = new WebSocket(
      `${url.replace('http', 'ws')}tandem/${processId}/${roomId}?sessionId=${sessionId}`,
    );
    await once(socket, 'message');
    // 10 confirms the join.
    for (const message of [[10], bytes]) socket.send(new Uint8Array(message));
    await once(socket, 'close');
  }
  await expectGoingOn(player);
});

test('a client that never confirms its join is cut off, though it goes on talking', async () => {
  const { url } = await host();
  const { processId, roomId, sessionId } = (await ask(url, game, { room: 'A' })).reservation;
  const socket = new WebSocket(
    `${url.replace('http', 'ws')}tandem/${processId}/${roomId}?sessionId=${sessionId}`,
  );
  await once(socket, 'message');
  const timer = setInterval(() => socket.send(new Uint8Array([17, 0, ...toServer.encode(['ping', 0])])), 200);
  onTestFinished(() => clearInterval(timer));
  await once(socket, 'close');
});

test('one address opens only so many rooms, and returns to its seat only so often', async () => {
  const { url } = await host({ roomsPerAddress: 1, joinsPerMinute: 4 });
  const { token } = await ask(url, game, { room: 'A' });
  expect(await ask(url, game, { room: 'B' })).toMatchObject({
    status: 503,
    problem: expect.stringContaining('too many matches'),
  });
  let returns = 0;
  while (returns < 40 && (await ask(url, game, { room: 'A', token })).status === 200) returns++;
  expect(returns).toBeGreaterThan(10);
  expect(returns).toBeLessThan(40);
});

test('its site survives a bad range, and files that come and go', async () => {
  const site = mkdtempSync(join(tmpdir(), 'tandem-site-'));
  onTestFinished(() => rmSync(site, { recursive: true }));
  writeFileSync(join(site, 'old.txt'), 'The old file');
  const { url } = await host({ site });
  await fetch(`${url}old.txt`, { headers: { range: 'bytes=5-2' } }).catch(() => {});
  renameSync(join(site, 'old.txt'), join(site, 'new.txt'));
  expect((await fetch(`${url}old.txt`)).status).toBe(404);
  expect(await (await fetch(`${url}new.txt`)).text()).toBe('The old file');
});

test('stopping the server tells its players, and a script that listens for a signal decides when', async () => {
  const listeners = () => ['SIGINT', 'SIGTERM'].map((signal) => process.listenerCount(signal));
  const before = listeners();
  const heard = once(process, 'SIGTERM');
  const server = await hostGames({ duel: game }, { port: 0 });
  process.emit('SIGTERM', 'SIGTERM');
  await heard;
  const player = await play(server.url, game);
  await expect.poll(player.status).toBe('waiting');
  await Promise.all([server.close(), server.close()]);
  await expect.poll(() => player.net().problem).toContain('The server has been stopped');
  expect(listeners()).toEqual(before);
});
