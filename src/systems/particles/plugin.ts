import { drawable } from '../extraction/scene';
import { type Plugin, onRemoved } from '../plugin';
import { RANK } from '../quads/quad-writer';
import { emitParticles, leaveParticles } from './emission';
import { Emitter } from './emitter';
import { particleExtractor } from './extractor';

/** Makes `Emitter` work. The page needs `renderers: [particleRenderer]`, from 'tandem-engine/particles/page'. */
export function particles(): Plugin {
  // Over the sprite of the same entity, and under its text.
  drawable(Emitter, (RANK.sprite + RANK.text) / 2, (scene) => scene.use(particleExtractor).draw);
  return {
    name: 'particles',
    extractors: [particleExtractor],
    hooks: [onRemoved(Emitter, leaveParticles)],
    stages: [{ name: 'particles', after: 'late' }],
    systems: [{ name: 'emitParticles', run: emitParticles, stage: 'particles', atStart: true }],
  };
}
