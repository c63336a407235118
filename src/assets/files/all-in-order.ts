/** As `Promise.all`, but nothing is left running, and the failure does not depend on which came first. */
export async function allInOrder<T>(jobs: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(jobs);
  return Promise.all(jobs);
}
