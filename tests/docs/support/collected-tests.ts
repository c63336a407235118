// The manual's blocks get this in place of vitest, which takes no new test while one is running.
import type { TestAPI } from 'vitest';

export { expect } from 'vitest';
export const collected: (() => unknown)[] = [];
export const test = ((_name: string, run: () => unknown) => collected.push(run)) as unknown as TestAPI;
