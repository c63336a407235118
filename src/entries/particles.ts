// For game code. The page's half is in 'tandem-engine/particles/page'.
export { burst, countParticles } from '../systems/2d/particles/emission';
export { Emitter } from '../systems/2d/particles/emitter';
export { Emitter3D } from '../systems/2d/particles/emitter-3d';
export { particles } from '../systems/2d/particles/plugin';
