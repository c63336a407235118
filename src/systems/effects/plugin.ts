import type { Plugin } from '../core/plugin';
import { effectsExtractor } from './effects-extractor';
import { stepFeedback } from './feedback';
import { reconcileUniforms } from './uniforms';

/** Adds shaders, targets and post effects. */
export function effects(): Plugin {
  return {
    name: 'effects',
    side: 'both',
    page: { module: 'tandem-engine/effects/page', export: 'effectsRenderer' },
    stages: [{ name: 'feedback', after: 'late' }],
    systems: [{ name: 'stepFeedback', run: stepFeedback, stage: 'feedback' }],
    reconcile: reconcileUniforms,
    extractors: [effectsExtractor],
  };
}
