import { checkOptions, choose, describe, usageError } from '../../errors';
import type { Ducking } from '../../frame/media';
import { soundSlot } from '../core/audio/looping-sound';
import { VOLUME_GROUPS, type VolumeGroup } from '../core/audio/volumes';
import { type Plugin, onRemoved } from '../core/plugin';
import { audioSetup, checkShare, mixGroups } from './groups';
import { advanceSounds, listSounds } from './playback';
import { Sound, SoundFade, checkAmount } from './sound';

/** Lowers one group by itself, for as long as a sound of another is heard. */
export interface DuckingRule {
  readonly group: VolumeGroup;
  readonly under: VolumeGroup;
  /** The share of its volume that is left; 0.3 by default. */
  readonly volume?: number;
  /** Seconds to go down, 0.1 by default, and to come back, 0.6 by default. */
  readonly attack?: number;
  readonly release?: number;
}

/** The options of `audio`. */
export interface AudioOptions {
  readonly ducking?: readonly DuckingRule[];
}

/** Adds sounds with handles, fades, and filters and ducking for groups. */
export function audio(options: AudioOptions = {}): Plugin {
  checkOptions('audio', options, ['ducking']);
  const { ducking: rules = [] } = options;
  if (!Array.isArray(rules)) {
    throw usageError(
      `audio()'s \`ducking\` is ${describe(rules)}. Give a list, as in [{ group: 'music', under: 'voice' }].`,
    );
  }
  const ducking = rules.map(resolveRule);
  return {
    name: 'audio',
    side: 'both',
    options,
    setup(world) {
      world.local(audioSetup).isListed = true;
      const slot = world.local(soundSlot);
      slot.sounds = () => listSounds(world);
      slot.mix = () => ({ groups: mixGroups(world), ducking });
    },
    // First in the tick, so that a sound is at its start in the tick that starts it.
    systems: [{ name: 'advanceSounds', stage: 'input', run: advanceSounds }],
    hooks: [onRemoved(Sound, (world, entity) => world.remove(entity, SoundFade))],
  };
}

function resolveRule(rule: DuckingRule): Ducking {
  checkOptions('ducking', rule, ['group', 'under', 'volume', 'attack', 'release']);
  const { group, under, volume = 0.3, attack = 0.1, release = 0.6 } = rule;
  if (choose('volume group', group, VOLUME_GROUPS) === choose('volume group', under, VOLUME_GROUPS))
    throw usageError(`The group "${group}" cannot duck under itself. Give another as \`under\`.`);
  return {
    group,
    under,
    volume: checkShare("A ducking rule's `volume`", volume),
    attack: checkAmount("A ducking rule's `attack`", attack),
    release: checkAmount("A ducking rule's `release`", release),
  };
}
