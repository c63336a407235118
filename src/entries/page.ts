export type { App } from '../app/app';
export type { StartOptions } from '../app/options';
export { showError } from '../app/panels';
export { start } from '../app/start';
export type { Stats } from '../app/stats';
export { type ErrorCode, TandemError } from '../errors';
export type { LoadProgress } from '../frame/media';
