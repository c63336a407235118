// For game code. Everything here is drawn as quads, so the page needs no half of its own.
export type {
  CellArea,
  LayerData,
  MapData,
  ObjectData,
  Properties,
  Property,
  TextData,
  TileData,
  TilesetData,
} from '../assets/tiled/map-data';
export { type TilemapAsset, type TilemapOptions, tilemap } from '../assets/tiled/tilemap';
export { type ClassCollider, MapCollider, MapSolid } from '../systems/tilemaps/colliders';
export { MapLayer, MapObject, Tilemap, mapData } from '../systems/tilemaps/components';
export { type MapShapeOptions, mapShapes } from '../systems/tilemaps/layer-shapes';
export { cellAt, cellCenter, mapBounds } from '../systems/tilemaps/places';
export { tilemaps } from '../systems/tilemaps/plugin';
export type { MapShape } from '../systems/tilemaps/shapes';
export {
  type ObjectSpawner,
  type SpawnMapOptions,
  mapLayer,
  mapObject,
  spawnMap,
} from '../systems/tilemaps/spawn-map';
export { TileSprite } from '../systems/tilemaps/tile-sprite';
export {
  type PlacedTile,
  type TileRef,
  TilesChanged,
  fillTiles,
  getTile,
  setTile,
} from '../systems/tilemaps/tiles';
