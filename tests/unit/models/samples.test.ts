import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { modelBounds, playAnimation } from 'tandem-engine/3d';
import { expect, it } from 'vitest';
import { spawned } from './support';

const folder = process.env.TANDEM_SAMPLES;

/** These name files that are not among the samples, or have nothing to draw. */
const REFUSED = {
  'mtl_different_folder.obj': 'folder/image.jpg',
  'issue-356-leading-spaces-newmtl.obj': 'no faces, lines or points',
  'mtllib-multiple-files-issue-112.obj': 'tmp.png',
  'number_formats.obj': 'lie on one line',
  'pbr-mat-ext.obj': 'emissive.tex',
  'texture-filename-with-whitespace.obj': 'texture%2001.png',
  'texture-options-issue-85.obj': 'diffuse.jpg',
};

it.skipIf(!folder)('every sample model spawns and plays, or is refused with its cause', async () => {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.(gltf|glb|obj)$/.test(path));
  expect(paths.length).toBeGreaterThan(0);
  for (const path of paths) {
    const loading = spawned(pathToFileURL(join(folder, path)));
    if (REFUSED[basename(path)]) {
      await expect(loading, path).rejects.toThrow(REFUSED[basename(path)]);
      continue;
    }
    const { sim, world, root, data } = await loading;
    for (const name of data.animations.keys()) playAnimation(world, root, name, { fade: 0.2 });
    const { min, max } = modelBounds(sim.step(20).world, root);
    expect(Math.hypot(...max.map((high, axis) => high - min[axis])), path).toBeGreaterThan(0);
  }
});
