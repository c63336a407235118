export type { App } from '../app/app';
export type { StartOptions } from '../app/options';
export { showError } from '../app/panels';
export type { PlayOptions, Playback } from '../app/replays';
export { start } from '../app/start';
export type { Stats } from '../app/stats';
export { type ErrorCode, TandemError } from '../errors';
export type { LoadProgress } from '../frame/media';
export type { Review } from '../frame/travel';
