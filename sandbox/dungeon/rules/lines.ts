import type { Item } from './state';

export interface Line {
  readonly speaker: 'keeper' | 'king';
  /** What a player can say to it. With one that has no `say`, the line is only read. */
  readonly answers: readonly {
    readonly say?: string;
    readonly next?: string;
    readonly gifts?: readonly Item[];
  }[];
}

const keeper = (...answers: Line['answers']): Line => ({ speaker: 'keeper', answers });

/** Who says what, and what comes of it. The words are in the language files, under `lines` and `answers`. */
export const LINES: Record<string, Line> = {
  welcome: keeper({ next: 'theft' }),
  theft: keeper({}),
  gift: keeper({ say: 'blade', gifts: ['blade'] }, { say: 'potions', gifts: ['potion', 'potion'] }),
  farewell: keeper({}),
  ask: keeper({ say: 'way', next: 'way' }, { say: 'king', next: 'advice' }, { say: 'bye' }),
  way: keeper({ next: 'ask' }),
  advice: keeper({ next: 'ask' }),
  threat: { speaker: 'king', answers: [{}] },
  thanks: keeper({}),
};
