import { event } from 'tandem-engine';

/** From the game: only the page can fill the screen. */
export const ToggleFullscreen = event('ToggleFullscreen');

/** From the page: the player has gone to another window. */
export const FocusLost = event('FocusLost');
