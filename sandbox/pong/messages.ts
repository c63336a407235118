import { event } from 'tandem-engine';

/** From the game: only the page can fill the screen, record, share a link or go to another address. */
export const ToggleFullscreen = event('ToggleFullscreen');
export const ToggleRecording = event('ToggleRecording');
export const ShareLink = event('ShareLink');
export const GoTo = event<'title' | 'newRoom' | 'quickMatch' | 'askForCode'>('GoTo');

/** From the page: the player has gone to another window. */
export const FocusLost = event('FocusLost');
/** From the page: the address that leads to this match. */
export const Invitation = event<string>('Invitation');
/** From the page: the device is mainly worked by touch. */
export const Touchscreen = event('Touchscreen');
/** From the page: a replay has been left, for a new match or the title, with the sound as the player last had it. */
export const ReplayLeft = event<{ plays: boolean; muted: boolean }>('ReplayLeft');
