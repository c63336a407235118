// For game code. The page's half is in 'tandem-engine/particles/page'.
export { burst, countParticles } from '../systems/particles/emission';
export { Emitter } from '../systems/particles/emitter';
export { particles } from '../systems/particles/plugin';
