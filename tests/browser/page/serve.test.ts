import { start } from 'tandem-engine/page';
import { expect, onTestFinished, test } from 'vitest';
import { addCanvas } from '../../support/stage';

test('a second serve() in a worker is refused with the remedy, and the first game runs on', async () => {
  const worker = new Worker(new URL('./workers/serves-twice.ts', import.meta.url), { type: 'module' });
  let refusal;
  worker.addEventListener('message', ({ data }) => (refusal ??= data.refusal));
  const app = await start({ canvas: addCanvas(), worker: () => worker, paused: true });
  onTestFinished(app.destroy);
  await app.step(3);
  expect(refusal).toMatch(/serve\(\) ran twice.*Safari.*tandem\(\)/);
  expect(app.stats.tick).toBe(3);
});
