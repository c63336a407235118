import { type Field, f64 } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { describe, usageError } from '../../errors';

export const VOLUME_GROUPS = ['music', 'effects', 'ambience', 'voice'] as const;
/** Sounds that share a setting in `Volumes`. */
export type VolumeGroup = (typeof VOLUME_GROUPS)[number];

const level: Field<number, number, Float64Array> = {
  ...f64(1),
  encode(volume) {
    if (Number.isFinite(volume) && volume >= 0) return volume;
    throw usageError(`A volume cannot be ${describe(volume)}. Give a finite number, 0 or above.`);
  },
};

/** A sound's volume is multiplied by its group's and by `master`, which is also `world.volume`. */
export const Volumes = resource('Volumes', {
  master: level,
  music: level,
  effects: level,
  ambience: level,
  voice: level,
});
