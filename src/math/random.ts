import { usageError } from '../errors';
import { Hasher } from './hasher';

/** What starts a random generator. Equal seeds give equal numbers. */
export type Seed = number | string;

/** A seeded generator (the sfc32 algorithm) that gives the same numbers everywhere. */
export class Random {
  /** @internal Snapshots and saves hold these words, so the algorithm is part of their format. */
  readonly state = new Uint32Array(4);

  constructor(seed: Seed) {
    this.state.set([...new Hasher().string(String(seed)).words(), 0x9e3779b9, 1]);
    // Similar seeds need a few rounds to part ways.
    for (let round = 0; round < 12; round++) this.next();
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    const state = this.state;
    const result = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result / 0x1_0000_0000;
  }

  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    const lowest = Math.ceil(min);
    const count = Math.floor(max) - lowest + 1;
    if (!(count > 0 && count < Infinity)) {
      throw usageError(
        `random.int(${min}, ${max}) has no whole number to choose. Give finite bounds, the lower first.`,
      );
    }
    return lowest + Math.floor(this.next() * count);
  }

  /** True with a probability from 0 to 1. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** One of the items, each as likely as the next. */
  pick<T>(items: ArrayLike<T>): T {
    if (!items.length) throw usageError('random.pick() got an empty list. Check its length first.');
    return items[this.int(0, items.length - 1)];
  }

  /** Returns a shuffled copy. */
  shuffle<T>(items: Iterable<T>): T[] {
    const shuffled = [...items];
    for (let i = shuffled.length - 1; i > 0; i--) {
      const j = this.int(0, i);
      [shuffled[i], shuffled[j]] = [shuffled[j], shuffled[i]];
    }
    return shuffled;
  }

  /** Picks an item with a likelihood in proportion to its weight. */
  weighted<T>(items: readonly T[], weights: readonly number[]): T {
    const total = weights.reduce((sum, weight) => (weight >= 0 ? sum + weight : NaN), 0);
    if (items.length !== weights.length || !(total > 0 && total < Infinity)) {
      throw usageError(
        `random.weighted() got ${items.length} items and the weights [${weights.slice(0, 20).join(', ')}]. ` +
          'Give one finite weight for each item, none negative and at least one above zero.',
      );
    }
    const mark = this.next() * total;
    let sum = 0;
    return items[weights.findIndex((weight) => (sum += weight) > mark)];
  }
}
