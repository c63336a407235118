import { boot } from '../../../sandbox/shared/boot.page.ts';
import { churn, loop } from './peers.js';

const name = new URLSearchParams(location.search).get('job');
const tickPeer = { churn, loop }[name]?.();

window.stepPeer = (ticks) => {
  for (let i = 1; i < ticks; i++) tickPeer();
  return tickPeer();
};

await boot({
  worker: () => new Worker(new URL('./game.worker.js', import.meta.url), { type: 'module', name }),
});
