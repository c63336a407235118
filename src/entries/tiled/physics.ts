// For game code that uses both 'tandem-engine/tiled' and 'tandem-engine/physics'.
export { MapBody, type MapBodyShape, mapBodies } from '../../systems/2d/tilemaps/bodies';
