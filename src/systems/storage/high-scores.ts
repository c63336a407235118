import { checked, data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { checkOptions, describe, usageError } from '../../errors';
import type { World } from '../core/world';

/** A row of a high-score table. */
export interface Score {
  readonly score: number;
  readonly name: string;
}

type Tables = Map<string, Score[]>;

const isScore = (entry: Score): boolean => Number.isFinite(entry?.score) && typeof entry.name === 'string';

/** Tables of scores by name, the best first. List it in `storage({ keep })`. */
export const HighScores = resource('tandem:HighScores', {
  tables: checked(
    data<Tables>(new Map()),
    (tables) => [...tables.values()].every((table) => Array.isArray(table) && table.every(isScore)),
    'tables of scores',
  ),
});

/** Who scored, and how the table ranks. */
export interface ScoreOptions {
  readonly name?: string;
  /** `lowest` is for times. */
  readonly best?: 'highest' | 'lowest';
  /** How many scores the table holds; 10 by default. */
  readonly size?: number;
}

/** A table's scores, the best first. */
export function highScores(world: World, table: string): readonly Score[] {
  return world.resource(HighScores).tables.get(table) ?? [];
}

/** Returns the score's place from 1, or 0 if it is not good enough. Of equal scores, the earlier stays ahead. */
export function recordScore(world: World, table: string, score: number, options: ScoreOptions = {}): number {
  checkOptions('recordScore', options, ['name', 'best', 'size']);
  const { name = '', best = 'highest', size = 10 } = options;
  if (
    !isScore({ score, name }) ||
    !['highest', 'lowest'].includes(best) ||
    !(Number.isInteger(size) && size > 0)
  ) {
    throw usageError(
      `recordScore() got the score ${describe(score)}, name ${describe(name)}, best ${describe(best)} and size ` +
        `${describe(size)}. Give a finite number, a string, 'highest' or 'lowest', and a whole number above 0.`,
    );
  }
  const scores = highScores(world, table);
  const ahead = scores.filter((other) =>
    best === 'lowest' ? other.score <= score : other.score >= score,
  ).length;
  if (ahead >= size) return 0;
  world.resource(HighScores).tables.set(table, scores.toSpliced(ahead, 0, { score, name }).slice(0, size));
  return ahead + 1;
}
