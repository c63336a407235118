// Version 1 of saves holds no outline of a map, only each layer's index. This works out what it can from the entities.
import type { MapData } from '../../../assets/tiled/map-data';
import type { Entity } from '../../../ecs/entity';
import type { World } from '../../core/world';
import { MapLayer, MapObject } from './components';
import { DESPAWNED, type MapOutline, outlineObject, outlineOfFile } from './outline';
import { type MapSpawner, componentOf, layersUnder } from './spawn-map';
import { TileSprite } from './tile-sprite';

export function guessOutline(world: World, root: Entity, map: MapData, spawner: MapSpawner): MapOutline {
  const file = outlineOfFile(map);
  const { index } = world.columns(MapLayer);
  const saved = layersUnder(world, root).sort((a, b) => index[a] - index[b]);
  const isAsMany = saved.length === map.layers.length;
  const matches = isAsMany ? saved.map((entity) => index[entity]) : alignLayers(world, saved, map, spawner);
  const hasShifted = matches.some((match, i) => match !== index[saved[i]]);
  const layers = file.layers.map((layer, i) => {
    const entity = saved[matches.indexOf(i)];
    // A layer that lies between shifted ones is new, so the outline must not know it.
    const isNew = !entity && hasShifted;
    return {
      ...layer,
      ...(isNew && { id: 0, path: '\0' }),
      shapes: '',
      entity: entity ? world.ref(entity) : DESPAWNED,
    };
  });
  const gone = saved.filter((_, i) => !(matches[i] in file.layers));
  for (const entity of gone)
    layers.push({ ...file.layers[0], id: 0, path: '\0', parent: -1, entity: world.ref(entity) });

  const byId = new Map(
    world.hierarchy
      .family(root)
      .filter((e) => world.has(e, MapObject))
      .map((e) => [world.get(e, MapObject).id, e]),
  );
  const objects = map.layers.flatMap((layer, i) =>
    layer.objects.map((object) => {
      const entity = byId.get(object.id);
      const isScenery =
        !!entity &&
        !spawner.functionFor(object) &&
        world.has(entity, TileSprite) &&
        world.get(entity, TileSprite).anchorY === 0;
      return { ...outlineObject(map, i, object, isScenery), entity: entity ? world.ref(entity) : DESPAWNED };
    }),
  );
  return { ...file, digest: hasShifted ? '' : file.digest, layers, objects };
}

/** For each saved layer, the file's that it most likely is, or -1. They are taken to have kept their order. */
function alignLayers(world: World, saved: readonly Entity[], map: MapData, spawner: MapSpawner): number[] {
  const evidence = (entity: Entity, index: number): number => {
    const ids = new Set(
      world.children(entity).map((child) => world.has(child, MapObject) && world.get(child, MapObject).id),
    );
    const asked = spawner.partsFor(index).flatMap((part) => componentOf(part) ?? []);
    const hasItsObjects = map.layers[index].objects.some(({ id }) => ids.has(id));
    const hasItsComponents = asked.length > 0 && asked.every((component) => world.has(entity, component));
    return (
      1 +
      Number(world.get(entity, MapLayer).index === index) +
      4 * Number(hasItsObjects) +
      4 * Number(hasItsComponents)
    );
  };
  // For each count of the file's layers, the best pairing of those with the saved ones so far.
  let best = [{ score: 0, matches: [] as number[] }];
  best = map.layers.map(() => best[0]).concat(best);
  for (const entity of saved) {
    const next = [{ score: best[0].score, matches: [...best[0].matches, -1] }];
    map.layers.forEach((_, index) => {
      const paired = {
        score: best[index].score + evidence(entity, index),
        matches: [...best[index].matches, index],
      };
      const unpaired = { score: best[index + 1].score, matches: [...best[index + 1].matches, -1] };
      next.push([next[index], unpaired, paired].reduce((a, b) => (b.score > a.score ? b : a)));
    });
    best = next;
  }
  return best.at(-1)!.matches;
}
