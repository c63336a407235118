import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { choose, describe, usageError } from '../../errors';
import type { Glide, GroupMix } from '../../frame/media';
import { VOLUME_GROUPS, type VolumeGroup } from '../core/audio/volumes';
import type { World } from '../core/world';
import { checkAmount } from './sound';

/** Hertz. Nothing is left to hear below this. */
const LOWEST_CUTOFF = 20;
const DEFAULT_FADE = 0.3;

/** The value of each group and of the master, and for each group the fade of the latest change that reached it. */
interface ByGroup {
  readonly values: Partial<Record<VolumeGroup | 'master', number>>;
  readonly fades: Partial<Record<VolumeGroup, number>>;
}

const byGroup = data<ByGroup>({ values: {}, fades: {} });

/** Apart from `Volumes`, which are the player's settings. */
const GroupEffects = resource('tandem:GroupEffects', { cutoffs: byGroup, volumes: byGroup });

/** For `world.local`. */
export const audioSetup = (): { isListed?: true } => ({});

/** Muffles a group, or all sound, by cutting what lies above so many hertz. Null lifts the filter. `fade` is 0.3 seconds by default. */
export function setLowPass(
  world: World,
  group: VolumeGroup | 'master',
  hertz: number | null,
  { fade = DEFAULT_FADE }: { readonly fade?: number } = {},
): void {
  if (hertz !== null && !(typeof hertz === 'number' && hertz >= LOWEST_CUTOFF)) {
    throw usageError(
      `setLowPass() got ${describe(hertz)}. Give hertz, ${LOWEST_CUTOFF} or above, or null for no filter.`,
    );
  }
  // Development builds take an infinite number in the state for a mistake.
  const cutoff = hertz === null || hertz === Infinity ? 0 : hertz;
  change(effectsOf(world, group).cutoffs, group, cutoff, fade);
}

/** Lowers a group, or all sound, to a share of its volume, until it is set to 1 again. `fade` is 0.3 seconds by default. */
export function duck(
  world: World,
  group: VolumeGroup | 'master',
  volume: number,
  { fade = DEFAULT_FADE }: { readonly fade?: number } = {},
): void {
  change(effectsOf(world, group).volumes, group, checkShare("duck()'s volume", volume), fade);
}

/** The cutoff in hertz, or null, and the share of its volume that `setLowPass` and `duck` have given a group. */
export function groupEffects(
  world: World,
  group: VolumeGroup | 'master',
): { lowPass: number | null; volume: number } {
  const { cutoffs, volumes } = effectsOf(world, group);
  return { lowPass: cutoffs.values[group] || null, volume: volumes.values[group] ?? 1 };
}

export function checkShare(what: string, volume: number): number {
  if (typeof volume === 'number' && volume >= 0 && volume <= 1) return volume;
  throw usageError(`${what} is ${describe(volume)}. Give a number from 0 to 1.`);
}

function change(
  { values, fades }: ByGroup,
  group: VolumeGroup | 'master',
  value: number,
  fade: number,
): void {
  checkAmount("A group's `fade`", fade);
  values[group] = value;
  for (const reached of group === 'master' ? VOLUME_GROUPS : [group]) fades[reached] = fade;
}

function effectsOf(world: World, group: string): Record<'cutoffs' | 'volumes', ByGroup> {
  choose('volume group', group, ['master', ...VOLUME_GROUPS]);
  if (world.local(audioSetup).isListed) return world.resource(GroupEffects);
  throw usageError("Filters and ducking need a plugin. Add audio() to the game's `plugins`.");
}

/** Each group's own effects together with the master's, from both parts of the game. */
export function mixGroups(world: World): GroupMix['groups'] {
  const parts = [...new Set([world, world.shared])].map((part) => part.resource(GroupEffects));
  const glide = (
    key: 'cutoffs' | 'volumes',
    group: VolumeGroup,
    join: (values: number[]) => number,
  ): Glide => [
    join(parts.flatMap(({ [key]: { values } }) => [values[group] ?? [], values.master ?? []].flat())),
    Math.max(...parts.map((part) => part[key].fades[group] ?? 0)),
  ];
  return Object.fromEntries(
    VOLUME_GROUPS.map((group) => [
      group,
      {
        cutoff: glide('cutoffs', group, (all) => Math.min(...all.filter(Boolean))),
        volume: glide('volumes', group, (all) => all.reduce((a, b) => a * b, 1)),
      },
    ]),
  );
}
