import { expect, test, vi } from 'vitest';
import { importOnce } from '../../../src/text/load-part';

test('callers share one import, and a failed one is tried again', async () => {
  const load = vi.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue('module');
  const importIt = importOnce(load);
  const failed = await Promise.allSettled([importIt(), importIt()]);
  expect(failed.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(await Promise.all([importIt(), importIt()])).toEqual(['module', 'module']);
  await importIt();
  expect(load).toHaveBeenCalledTimes(2);
});
