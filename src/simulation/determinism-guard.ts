/* eslint-disable no-restricted-globals -- This is what watches over their use. */
import type { Simulation } from './simulation';

type Suspect = readonly [owner: object, key: string, label: string, remedy: string];

const PORTABLE = 'sin cos tan asin acos atan atan2 pow exp log hypot'.split(' ');
const DERIVED = 'sinh cosh tanh asinh acosh atanh expm1 log1p log2 log10 cbrt'.split(' ');
const VARIES = 'differs in every run';
const CLOCK = `${VARIES}. Use world.time or world.tick`;
const CHANCE = `${VARIES}. Use world.random`;
const ENGINES = 'differs between browsers';

function listSuspects(): Suspect[] {
  const ofMath = (key: string, remedy: string): Suspect => [Math, key, `Math.${key}()`, remedy];
  return [
    ofMath('random', `${CHANCE}.next()`),
    ...PORTABLE.map((key) => ofMath(key, `${ENGINES}. Use math.${key}() from tandem-engine`)),
    ...DERIVED.map((key) => ofMath(key, `${ENGINES}. Work it out with math.exp(), math.log() or math.pow()`)),
    [Date, 'now', 'Date.now()', CLOCK],
    [globalThis.performance ?? {}, 'now', 'performance.now()', CLOCK],
    [globalThis.crypto ?? {}, 'getRandomValues', 'crypto.getRandomValues()', CHANCE],
    [globalThis.crypto ?? {}, 'randomUUID', 'crypto.randomUUID()', CHANCE],
  ];
}

/**
 * Reports, once for each system, a call whose result a replay could not repeat. The functions are watched
 * only while the game's own code runs, and still do their work.
 */
export function guardDeterminism(simulation: Simulation, report: (warning: string) => void): void {
  const reported = new Set<string>();
  const suspects = listSuspects() as [
    Record<string, (...args: unknown[]) => unknown>,
    string,
    string,
    string,
  ][];
  const originals = suspects.map(([owner, key]) => owner[key]);
  const watchers = suspects.map(([owner, key, label, remedy], i) => (...args: unknown[]) => {
    const system = simulation.world.storage.running;
    const call = `"${system}" called ${label}`;
    // A plugin clears the name around a library whose use of the clock affects no result.
    if (system && !reported.has(call) && !(key === 'pow' && isWholePower(args))) {
      reported.add(call);
      pending.push(
        `${call} at tick ${simulation.world.tick}. Its result ${remedy}, or replays and rewinding will go wrong.`,
      );
    }
    return originals[i].apply(owner, args);
  });
  // Reporting waits for the tick's end, because a console may itself read the clock.
  const pending: string[] = [];

  simulation.watch = (work) => {
    for (let i = 0; i < suspects.length; i++) {
      const [owner, key] = suspects[i];
      originals[i] = owner[key];
      if (originals[i]) owner[key] = watchers[i];
    }
    try {
      work();
    } finally {
      for (let i = 0; i < suspects.length; i++)
        if (originals[i]) suspects[i][0][suspects[i][1]] = originals[i];
      while (pending.length) report(pending.shift()!);
    }
  };
}

/** These are exact in every engine, and libraries use them for rounding. */
function isWholePower([base, exponent]: unknown[]): boolean {
  return (
    (base === 10 || base === 2) &&
    Number.isInteger(exponent) &&
    Number(exponent) >= 0 &&
    Number(exponent) <= 15
  );
}
