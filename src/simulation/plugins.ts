import { isEqualData } from '../ecs/plain-data';
import { checkOptions, describe, usageError } from '../errors';
import type { Plugin } from '../systems/core/plugin';

const KEYS =
  'name options side vocabulary params actions assets extractors page messages readsStorage setup reconcile rehearse leaveOut shiftTime advise systems stages hooks plugins';

/** One plugin of each name, each after those that it needs. */
export function resolvePlugins(listed: readonly Plugin[]): Plugin[] {
  const all = new Set(listed);
  for (const plugin of all) {
    if (process.env.NODE_ENV !== 'production' && (typeof plugin !== 'object' || !plugin?.name)) {
      throw usageError(`A plugin is ${describe(plugin)}. Call its function, as in plugins: [collisions()].`);
    }
    checkOptions('plugin', plugin, KEYS.split(' '));
    for (const needed of plugin.plugins ?? []) all.add(needed);
  }
  const seen = new Set<string>();
  const visit = ({ name }: Plugin): Plugin[] => {
    if (seen.has(name)) return [];
    seen.add(name);
    const copies = [...all].filter((other) => other.name === name);
    const plugin =
      withOptions(copies.filter((copy) => listed.includes(copy))) ?? withOptions(copies) ?? copies[0];
    return [...(plugin.plugins ?? []).flatMap(visit), plugin];
  };
  return listed.flatMap(visit);
}

function withOptions(copies: readonly Plugin[]): Plugin | undefined {
  const [first, ...others] = copies.filter(({ options = {} }) => Object.keys(options).length);
  if (others.every(({ options }) => isEqualData(options, first.options))) return first;
  throw usageError(
    `The game has ${first.name}() twice, with different options. List it once in defineGame(), with all that both need.`,
  );
}
