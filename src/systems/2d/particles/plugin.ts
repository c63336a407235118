import { drawable } from '../../core/extraction/scene';
import { type Plugin, onRemoved } from '../../core/plugin';
import { RANK } from '../../core/quads/quad-writer';
import { emitParticles, leaveParticles, shiftBirths } from './emission';
import { Emitter } from './emitter';
import { particleExtractor } from './extractor';

/** Makes `Emitter` work. */
export function particles(): Plugin {
  // Over the sprite of the same entity, and under its text.
  drawable(Emitter, (RANK.sprite + RANK.text) / 2, (scene) => scene.use(particleExtractor).draw);
  return {
    name: 'particles',
    side: 'both',
    page: { module: 'tandem-engine/particles/page', export: 'particleRenderer' },
    extractors: [particleExtractor],
    hooks: [onRemoved(Emitter, leaveParticles)],
    shiftTime: shiftBirths,
    stages: [{ name: 'particles', after: 'late' }],
    systems: [{ name: 'emitParticles', run: emitParticles, stage: 'particles', atStart: true }],
  };
}
