export { particles } from '../../render/particles/particle-renderer';
