import { drawable } from '../../core/extraction/scene';
import { type Plugin, onRemoved } from '../../core/plugin';
import { RANK } from '../../core/quads/quad-writer';
import { emitParticles, leaveParticles, shiftBirths } from './emission';
import { particleExtractors } from './extractor';
import { KINDS } from './kinds';

/** Makes `Emitter` and `Emitter3D` work. */
export function particles(): Plugin {
  // Over the sprite of the same entity, and under its text.
  const rank = (RANK.sprite + RANK.text) / 2;
  KINDS.forEach(({ emitter }, i) =>
    drawable(emitter, rank, (scene) => scene.use(particleExtractors[i]).draw),
  );
  return {
    name: 'particles',
    side: 'both',
    page: { module: 'tandem-engine/particles/page', export: 'particleRenderer' },
    extractors: particleExtractors,
    hooks: KINDS.map((kind) => onRemoved(kind.emitter, (world, e) => leaveParticles(world, kind, e))),
    shiftTime: shiftBirths,
    stages: [{ name: 'particles', after: 'late' }],
    systems: [{ name: 'emitParticles', run: emitParticles, stage: 'particles', atStart: true }],
  };
}
