import { CHUNK, chunkKey, firstColumnOf, firstRowOf, indexInChunk } from '../../../assets/tiled/chunks';
import type { MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import type { Point, Vec2 } from '../../../math/point';
import { followFile } from '../../core/merge';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import type { Changes } from './cells';
import { MapSolid } from './colliders';
import { MapLayer } from './components';
import { mapOfLayer } from './map-level';
import { outlineObject } from './outline';
import { type MapChange, type Placed, isInPlace } from './pair-objects';
import { findShift } from './shift';

const between = (from: Point, to: Point): Vec2 => [to.x - from.x, to.y - from.y];

/**
 * Takes the cells that the game has set along with the file's content, and returns the step that does so for the things
 * that it has put on the map. That comes after the objects, or one that lands on its old place would seem never to have left.
 */
export function followResize(
  world: World,
  change: MapChange,
  objects: readonly Placed[],
  level?: Vec2,
): () => void {
  const { root, map, before, renumber } = change;
  const layers = before.layers.map((old) => {
    const index = old.entity ? change.layers.findIndex(({ entity }) => entity === old.entity) : -1;
    if (index < 0) return undefined;
    return { data: map.layers[index], moved: between(old.transform, change.layers[index].transform) };
  });
  const moves = objects.flatMap(({ old, layer, object }): Vec2[] => {
    if (!old) return [];
    const [x, y] = between(old.transform, outlineObject(map, layer, object, old.isScenery).transform);
    const moved = layers[old.layer]?.moved ?? [0, 0];
    return [[x + moved[0], y + moved[1]]];
  });
  const shift =
    before.footprint && findShift(before.footprint, map, { layers, objects: moves, level, renumber });

  const inPlace = new Set(before.objects.map((old) => isInPlace(world, old) && world.deref(old.entity)));
  const steps: [child: Entity, from: Point, to: Point][] = [];
  function moveChildren(parent: Entity, moved: Vec2 = [0, 0]): void {
    if (!shift) return;
    for (const child of world.children(parent)) {
      const followsFile = inPlace.has(child) || world.has(child, MapLayer) || world.has(child, MapSolid);
      if (followsFile || !world.has(child, Transform)) continue;
      const { x, y } = world.get(child, Transform);
      steps.push([child, { x, y }, { x: x + shift.pixels[0] - moved[0], y: y + shift.pixels[1] - moved[1] }]);
    }
  }
  moveChildren(root);
  before.layers.forEach((old, index) => {
    const [entity, now] = [world.deref(old.entity), layers[index]];
    if (entity) moveChildren(entity, now?.moved);
    if (!entity || !now || map.infinite || !world.has(entity, MapLayer)) return;
    const cells = shift?.cellsOf(index) ?? [0, 0];
    moveCells(world.get(entity, MapLayer).changes, cells, mapOfLayer(map, now.data));
  });
  return () => steps.forEach(([child, from, to]) => followFile(world, child, Transform, from, to));
}

/** Those that end outside the map are dropped. */
function moveCells(changes: Changes, [across, down]: Vec2, { area }: MapData): void {
  const old = [...changes];
  changes.clear();
  for (const [from, cells] of old) {
    for (const [index, gid] of cells) {
      const column = firstColumnOf(from) + (index % CHUNK) + across;
      const row = firstRowOf(from) + Math.floor(index / CHUNK) + down;
      if (column < 0 || row < 0 || column >= area.columns || row >= area.rows) continue;
      const key = chunkKey(column, row);
      changes.set(key, (changes.get(key) ?? new Map<number, number>()).set(indexInChunk(column, row), gid));
    }
  }
}
