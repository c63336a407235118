import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { checked, data, oneOf } from '../../../ecs/fields';
import type { RenderScene } from '../../core/extraction/scene';
import type { World } from '../../core/world';
import { MapLayer, openLayer, readyMap } from '../tilemaps/components';
import { type Bounds, boundsOf, cornersOf } from '../tilemaps/extent';
import { SOLID_TILES } from '../tilemaps/layer-shapes';
import { depthField } from './components';
import { type EdgeList, Placer, type Region } from './edge-list';
import { LayerWalls } from './layer-walls';
import { type WallSource, withWalls } from './wall-source';

/** On a tile or object layer of a map: its shapes stop light, even if the layer itself is hidden. */
export const MapShadows = withWalls(
  component('tandem:MapShadows', {
    /** Whether a tile without shapes of its own fills its cell, or only shaped tiles count. */
    tiles: oneOf(SOLID_TILES),
    /** Classes of tiles or objects that let light through, such as windows and water. */
    except: checked(data<readonly string[]>([]), Array.isArray, "a list of classes, as in ['water']"),
    /** World units that light enters a wall, so that its face is lit. Light never comes out at the back. */
    depth: depthField,
  }),
  { create: (scene): WallSource => new MapWalls(scene), advise },
);

function* advise(world: World): Iterable<string> {
  for (const entity of world.query(MapShadows)) {
    const isLayer = world.has(entity, MapLayer);
    if (isLayer && !readyMap(world, entity)) continue;
    if (!isLayer || !['tiles', 'objects'].includes(openLayer(world, entity).layer.kind))
      yield `Entity ${entity} has MapShadows, but no tiles or objects, so it stops no light. Put it on a tile or object layer.`;
  }
}

class MapWalls implements WallSource {
  private readonly layers = new Map<Entity, LayerWalls>();
  private readonly placer = new Placer();

  constructor(private readonly scene: RenderScene) {}

  gather(edges: EdgeList, view: number): void {
    const { world, graph } = this.scene;
    const entities = world.query(MapLayer, MapShadows);
    for (const entity of this.layers.keys()) if (!entities.includes(entity)) this.layers.delete(entity);
    const { index, changes } = world.columns(MapLayer);
    for (const entity of entities) {
      const map = readyMap(world, entity);
      const layer = map?.layers[index[entity]];
      const parent = world.hierarchy.parent[entity];
      const near = this.toLocal(edges.region, entity);
      if (!map || !layer || !near || (parent && !graph.opacity[parent])) continue;
      const { tiles, except, depth } = world.get(entity, MapShadows);
      const settings = { tiles, except, depth };
      if (!this.layers.get(entity)?.isFor(layer, settings))
        this.layers.set(entity, new LayerWalls(layer, settings));
      const outlines = this.layers.get(entity)!.within({ map, layer, changes: changes[entity] }, near, view);
      for (const outline of outlines) edges.addPosed(outline, graph.current, graph.previous, entity);
    }
  }

  /** What a region covers of a layer at both ticks, unless the layer has no size or place. */
  private toLocal(region: Region, entity: Entity): Bounds | undefined {
    const { current, previous } = this.scene.graph;
    const corners = [current, previous].flatMap((poses) => {
      this.placer.read(poses, entity);
      const { a, b, c, d, x: left, y: top } = this.placer;
      const area = a * d - b * c;
      return cornersOf(region).map(
        ([x, y]) =>
          [(d * (x - left) - c * (y - top)) / area, (a * (y - top) - b * (x - left)) / area] as const,
      );
    });
    const finite = corners.filter(([x, y]) => Number.isFinite(x + y));
    return finite.length ? boundsOf(finite) : undefined;
  }
}
