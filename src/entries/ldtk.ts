// For game code. A level is a map like one from Tiled, so the calls are the same.
export { type LdtkOptions, ldtk } from '../assets/ldtk/ldtk';
export * from './tiled';
