// For game code. Everything here is drawn as quads, so the page needs no half of its own.
export type { Direction, LevelData, MapWorld, MapWorldAsset, Neighbour } from '../assets/tiled/levels';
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
export { type TiledWorldOptions, tiledWorld } from '../assets/tiled/tiled-world';
export { type TilemapAsset, type TilemapOptions, tilemap } from '../assets/tiled/tilemap';
export { type ClassCollider, MapCollider, MapSolid } from '../systems/2d/tilemaps/colliders';
export { MapLayer, MapObject, Tilemap, mapData } from '../systems/2d/tilemaps/components';
export { type MapShapeOptions, mapShapes } from '../systems/2d/tilemaps/layer-shapes';
export { type LevelRef, levelAt, locateObject, mapLevel, spawnedLevel } from '../systems/2d/tilemaps/levels';
export { MapLevel } from '../systems/2d/tilemaps/map-level';
export { cellAt, cellCenter, mapBounds } from '../systems/2d/tilemaps/places';
export { type TilemapsOptions, tilemaps } from '../systems/2d/tilemaps/plugin';
export type { MapShape } from '../systems/2d/tilemaps/shapes';
export {
  type ObjectSpawner,
  type SpawnMapOptions,
  mapLayer,
  mapObject,
  spawnMap,
} from '../systems/2d/tilemaps/spawn-map';
export { TileSprite } from '../systems/2d/tilemaps/tile-sprite';
export {
  type PlacedTile,
  type TileRef,
  TilesChanged,
  fillTiles,
  getTile,
  setTile,
} from '../systems/2d/tilemaps/tiles';
