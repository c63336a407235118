export { effectsRenderer, readTarget } from '../../render/effects/effects-renderer';
export type { TargetContents } from '../../render/effects/read-back';
