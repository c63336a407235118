import { checked, f64 } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';

/** The names of the groups. */
export const VOLUME_GROUPS = ['music', 'effects', 'ambience', 'voice'] as const;
/** Sounds that share a setting in `Volumes`. */
export type VolumeGroup = (typeof VOLUME_GROUPS)[number];

const level = checked(f64(1), (volume) => volume >= 0 && volume < Infinity, 'a finite number, 0 or above');

/** A sound's volume is multiplied by its group's and by `master`. */
export const Volumes = resource('tandem:Volumes', {
  master: level,
  music: level,
  effects: level,
  ambience: level,
  voice: level,
});
