import { resource } from '../../ecs/resource';

/** Behind `world.volume`. */
export const Mixer = resource('AudioMixer', { volume: 1 });
