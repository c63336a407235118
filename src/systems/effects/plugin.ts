import type { Plugin } from '../plugin';
import { effectsExtractor } from './effects-extractor';
import { stepFeedback } from './feedback';

/** Adds shaders, targets and post effects. The page needs `renderers: [effectsRenderer]`, from 'tandem-engine/effects/page'. */
export function effects(): Plugin {
  return {
    name: 'effects',
    stages: [{ name: 'feedback', after: 'late' }],
    systems: [{ name: 'stepFeedback', run: stepFeedback, stage: 'feedback' }],
    extractors: [effectsExtractor],
  };
}
