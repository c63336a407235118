import { event } from 'tandem-engine';

/** From the game: only the page can fill the screen, share a link or go to another address. */
export const ToggleFullscreen = event('ToggleFullscreen');
export const ShareLink = event('ShareLink');
export const GoTo = event<'title' | 'newRoom' | 'quickMatch' | 'askForCode'>('GoTo');

/** From the page: the player has gone to another window. */
export const FocusLost = event('FocusLost');
/** From the page: the address that leads to this match. */
export const Invitation = event<string>('Invitation');
