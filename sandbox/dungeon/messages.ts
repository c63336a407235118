import { event } from 'tandem-engine';

/** From the game: only the page can share its address, or go to another. */
export const ShareLink = event('ShareLink');
export const GoTo = event<'title' | 'newRoom'>('GoTo');

/** From the page: the player has gone to another window. */
export const FocusLost = event('FocusLost');
