import { defineGame, image } from 'tandem-engine';
import { particles } from 'tandem-engine/particles';
import { storage } from 'tandem-engine/storage';
import { expect, test } from 'vitest';
import { gatherHalves } from '../../../src/app/halves';
import { GameServer } from '../../../src/workers/game-server';

const game = defineGame({
  plugins: [particles(), storage({ keep: [] })],
  // This throws with the default, so the halves must be known without the parameters.
  params: { url: '' },
  assets: ({ url }) => ({ shown: image(url) }),
});
const particleRenderer = { name: 'particles', create() {} };

async function gather(options, modules = {}, signal = new AbortController().signal) {
  const fetched = [];
  const offering = (name, exports) => async () => (fetched.push(name), exports);
  const halves = {
    project: 'orchard',
    modules: {
      'tandem-engine/particles/page': offering('particles', { particleRenderer }),
      'tandem-engine/storage/page': offering('storage', { browserStorage: (place) => ({ place }) }),
      'tandem-engine/3d/page': offering('meshes', {}),
      ...modules,
    },
  };
  return {
    ...(await gatherHalves({ halves, ...options }, await new GameServer(game).halves(), signal)),
    fetched,
  };
}

test('the page fetches the halves that the game asks for, and no others', async () => {
  expect(await gather({})).toEqual({
    renderers: [particleRenderer],
    extras: [{ place: 'orchard' }],
    fetched: ['particles', 'storage'],
  });
});

test('a half that is listed by hand is not fetched', async () => {
  const own = { name: 'storage' };
  expect(await gather({ extras: [own] })).toMatchObject({ extras: [own], fetched: ['particles'] });
});

test('a download that fails is named, and one that hangs does not outlast the game', async () => {
  const failing = { 'tandem-engine/particles/page': () => Promise.reject(new Error('404')) };
  await expect(gather({}, failing)).rejects.toThrow(/half of particles\(\) did not load \(404\)/);

  const lifetime = new AbortController();
  const hanging = {
    'tandem-engine/particles/page': () => new Promise(() => lifetime.abort(new Error('destroyed'))),
  };
  await expect(gather({}, hanging, lifetime.signal)).rejects.toThrow('destroyed');
});
