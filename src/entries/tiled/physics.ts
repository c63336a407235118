// For game code that uses both 'tandem-engine/tiled' and 'tandem-engine/physics'.
export { MapBody, type MapBodyShape, mapBodies } from '../../systems/tilemaps/bodies';
