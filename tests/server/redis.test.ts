import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram, freePort } from '../../scripts/other-browsers.js';
import { inProject } from '../../scripts/site-config.js';
import { buildSite } from '../../scripts/static-site.js';
import { RETURN_SECONDS } from '../../src/net/limits';
import { duel } from '../support/duel';
import { startProcess, startServer } from '../support/servers';
import { ask, play } from './players';

const game = duel({ build: 'test' });

test('two processes share their rooms, and killing one ends only its own matches', async () => {
  const outDir = inProject('.cache/redis-test/dist');
  onTestFinished(() => rmSync(inProject('.cache/redis-test'), { recursive: true }));
  await buildSite('tests/server/site', outDir, { server: 'server.ts' });
  const port = await freePort();
  const redis = findProgram('REDIS_PATH', ['redis-server'], 'redis-server');
  await startProcess(redis, ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], /Ready to accept/);
  const start = () =>
    startServer(`${outDir}-server/server.js`, { env: { REDIS_URL: `redis://127.0.0.1:${port}` } });
  const [lasting, doomed] = [await start(), await start()];

  // Colyseus gives a new room to the process that it last heard was less busy.
  const codes = new Map();
  let tries = 0;
  async function openRoom() {
    const { room, reservation } = await ask(lasting.url, game, { room: `R${tries++}`, names: [] });
    return codes.set(reservation.publicAddress.startsWith(new URL(doomed.url).host) ? doomed : lasting, room)
      .size;
  }
  await expect.poll(openRoom, { interval: 1200 }).toBe(2);

  async function startMatch(room, ...servers) {
    const pair = [];
    for (const { url } of servers) pair.push(await play(url, game, { room }));
    await expect.poll(() => pair.map(({ status }) => status())).toEqual(['playing', 'playing']);
    return pair;
  }
  // The two players of each match ask different processes.
  const lucky = await startMatch(codes.get(lasting), lasting, doomed);
  const unlucky = await startMatch(codes.get(doomed), lasting, doomed);

  await doomed.kill();
  await expect.poll(() => unlucky[0].net().problem).toContain('its server has stopped');
  // The other has only the dead process to ask, and goes on asking until its time is up.
  expect(unlucky[1].status()).toBe('reconnecting');
  unlucky[1].skip(RETURN_SECONDS);
  await expect.poll(() => unlucky[1].net().problem).toContain('did not come back');
  for (const { net } of lucky) {
    const { confirmedTick } = net();
    await expect.poll(() => net().checked.tick).toBeGreaterThan(confirmedTick);
    expect(net()).toMatchObject({ status: 'playing', desyncs: 0 });
  }

  // The code of a lost match can be used again.
  await startMatch(codes.get(doomed), lasting, lasting);

  // A process that is asked to stop tells its players, also if it is asked twice.
  void lasting.kill('SIGINT');
  expect(await lasting.kill('SIGTERM')).toEqual([0, null]);
  for (const { net } of lucky)
    await expect.poll(() => net().problem).toContain('The server has been stopped');
});
