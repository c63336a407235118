import { Visibility } from 'tandem-engine';
import { unlit } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { onDemand } from 'tandem-engine/page';
import { expect, test, vi } from 'vitest';
import { cycleContext, expectColor, look } from '../../support/stage';
import { darkroom, launch3d, wall } from '../../support/stage-3d';

/** A red wall that shows from the second tick. */
const game = {
  assets: { flat: unlit() },
  setup(world) {
    darkroom(world);
    world.spawn(...wall({ material: 'flat', color: 'red' }), Visibility({ visible: false }));
  },
  systems: [(world) => world.set(world.single(Visibility), Visibility, { visible: world.tick >= 2 })],
};
const launchWith = (load, spatial = true) =>
  launch3d(game, {
    width: 8,
    height: 8,
    onError() {},
    renderers: [onDemand({ name: 'meshes', spatial, load })],
  });

test('a renderer is downloaded for the first frame that uses it, which waits for it', async () => {
  const load = vi.fn(() => new Promise(requestAnimationFrame).then(() => meshRenderer));
  const app = await launchWith(load);
  await app.step();
  expect(load).not.toHaveBeenCalled();
  await app.step();
  expectColor(look(app).at(0, 0), [255, 0, 0]);
  await cycleContext(app);
  await app.step();
  expectColor(look(app).at(0, 0), [255, 0, 0]);
  expect(load).toHaveBeenCalledOnce();
});

test('a renderer that does not load, or is not as declared, is named', async () => {
  const offline = await launchWith(() => Promise.reject(new Error('offline')));
  await expect(offline.step(2)).rejects.toThrow('The renderer "meshes" did not load (offline)');
  const flat = await launchWith(async () => meshRenderer, false);
  await expect(flat.step(2)).rejects.toThrow('loaded "meshes" with spatial: true');
});

test('a game that goes on after a failed download has all that the lost frame carried', async () => {
  const app = await launchWith(
    vi.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue(meshRenderer),
  );
  await expect(app.step(2)).rejects.toThrow('offline');
  await app.seek(2);
  expectColor(look(app).at(0, 0), [255, 0, 0]);
});
