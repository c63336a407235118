import { meshRenderer } from 'tandem-engine/3d/page';
import { boot } from '../../../sandbox/shared/boot.page.ts';

const query = new URLSearchParams(location.search);
const name = query.get('scene');

await boot({
  worker: () => new Worker(new URL('./game.worker.js', import.meta.url), { type: 'module', name }),
  renderers: name === 'meshes' ? [meshRenderer] : [],
  params: { count: Number(query.get('count')) },
});
