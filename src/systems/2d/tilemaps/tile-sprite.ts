import { GID_MASK, type MapData, type TileData } from '../../../assets/tiled/map-data';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { color, f32, f64 } from '../../../ecs/fields';
import type { Columns } from '../../../ecs/schema';
import { usageError } from '../../../errors';
import { asset } from '../../core/assets/assets';
import { type DrawnBox, type Drawer, type RenderScene, drawable } from '../../core/extraction/scene';
import { BLEND_FLAGS, RANK, blendField } from '../../core/quads/quad-writer';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { BorderPainter } from './border-painter';
import { MapLevel, mapOf } from './map-level';
import { TilePainter } from './tile-painter';

const schema = {
  map: asset('tilemap'),
  /** The tile's number in that map, with its flips. */
  gid: f64(),
  /** World units; 0 for the tile's own. */
  width: f32(),
  height: f32(),
  anchorX: f32(0.5),
  anchorY: f32(0.5),
  tint: color(),
  blend: blendField,
};

/** Shows one tile of a map, with its animation. A tile object has one. */
export const TileSprite = drawable(
  component('tandem:TileSprite', schema, { with: [Transform] }),
  RANK.sprite,
  createDrawer,
  measure,
);

function placeTile(tile: TileData, sprite: Columns<typeof schema>, e: number, box: DrawnBox): void {
  const { frame } = tile;
  const width = sprite.width[e] || frame.width;
  const height = sprite.height[e] || frame.height;
  const fit = Math.min(width / frame.width, height / frame.height);
  box.width = tile.tileset.keepsAspect ? frame.width * fit : width;
  box.height = tile.tileset.keepsAspect ? frame.height * fit : height;
  box.x = (0.5 - sprite.anchorX[e]) * width - box.width / 2;
  box.y = (0.5 - sprite.anchorY[e]) * height + box.height / 2;
}

function measure(world: World, e: number, out: DrawnBox): boolean {
  const sprite = world.columns(TileSprite);
  const tile = mapOf(world, e as Entity, sprite.map[e])?.tiles.get(sprite.gid[e] & GID_MASK);
  if (tile) placeTile(tile, sprite, e, out);
  return !!tile;
}

function createDrawer(scene: RenderScene): Drawer {
  const { world } = scene;
  const painter = new TilePainter(scene);
  const bordered = new BorderPainter(scene);
  const sprite = world.columns(TileSprite);
  const levels = world.columns(MapLevel).id;

  return (entities, from, to) => {
    painter.time = world.time;
    let code = 0;
    let level: string | undefined;
    let map: MapData | undefined;
    for (let i = from; i < to; i++) {
      const e = entities[i] as Entity;
      const ownLevel = world.has(e, MapLevel) ? levels[e] : undefined;
      if (sprite.map[e] !== code || ownLevel !== level) map = mapOf(world, e, (code = sprite.map[e]));
      level = ownLevel;
      const gid = sprite.gid[e] | 0;
      if (!map || !gid) continue;
      const tile = map.tiles.get(gid & GID_MASK);
      if (!tile)
        throw usageError(
          `The TileSprite of entity ${e} shows tile ${gid & GID_MASK}, which its map lacks. Give the gid of one of the map's tiles.`,
        );
      placeTile(tile, sprite, e, painter.to);
      if (tile.borders) {
        bordered.paint(e, tile.frame, tile.borders, painter.to, sprite.tint[e], BLEND_FLAGS[sprite.blend[e]]);
        continue;
      }
      painter.color = painter.quads.fade(sprite.tint[e], e);
      painter.flags = BLEND_FLAGS[sprite.blend[e]];
      painter.paintTile(e, map, tile, gid);
    }
  };
}
