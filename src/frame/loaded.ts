import { event } from './event-type';

/** Systems hear this in the first tick after a save has been loaded, or a hot reload has swapped the game. */
export const Loaded = event<{ readonly hotReload: boolean }>('tandem:Loaded');
