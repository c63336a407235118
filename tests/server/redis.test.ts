import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram, freePort } from '../../scripts/other-browsers.js';
import { inProject } from '../../scripts/site-config.js';
import { buildSite } from '../../scripts/static-site.js';
import { duel } from '../support/duel';
import { startProcess, startServer } from '../support/servers';
import { play } from './players';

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

  // The two players of each room ask different processes. Colyseus gives a new room to the less busy one.
  const rooms = [];
  for (const room of ['A', 'B', 'C', 'D']) {
    const pair = [await play(lasting.url, game, { room }), await play(doomed.url, game, { room })];
    await expect.poll(() => pair.map(({ status }) => status())).toEqual(['playing', 'playing']);
    rooms.push(pair);
  }

  await doomed.kill();
  const { confirmedTick } = rooms
    .map(([{ net }]) => net())
    .toSorted((a, b) => b.confirmedTick - a.confirmedTick)[0];
  const fateOf = ({ net }) => net().problem || (net().checked?.tick > confirmedTick + 60 && 'goes on');
  await expect.poll(() => rooms.flat().every(fateOf)).toBe(true);
  const ended = [
    expect.stringContaining('its server has stopped'),
    expect.stringMatching(/its server has stopped|did not come back/),
  ];
  const fates = rooms.map((pair) => pair.map(fateOf));
  expect(fates).toContainEqual(['goes on', 'goes on']);
  expect(fates).toContainEqual(ended);
  for (const fate of fates) expect(fate).toEqual(fate[0] === 'goes on' ? ['goes on', 'goes on'] : ended);

  // The code of a lost match can be used again.
  const room = 'ABCD'[fates.findIndex(([fate]) => fate !== 'goes on')];
  const again = [await play(lasting.url, game, { room }), await play(lasting.url, game, { room })];
  await expect.poll(() => again.map(({ status }) => status())).toEqual(['playing', 'playing']);
});
