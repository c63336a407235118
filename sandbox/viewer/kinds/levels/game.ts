import {
  Camera,
  type Entity,
  Line,
  Rectangle,
  Transform,
  type World,
  childOf,
  defineGame,
} from 'tandem-engine';
import {
  type LevelData,
  type MapWorld,
  type ObjectData,
  Tilemap,
  ldtk,
  mapLevel,
  spawnMap,
  tiledWorld,
  tilemaps,
} from 'tandem-engine/ldtk';
import { Parallax } from 'tandem-engine/sheets';
import { panAndZoom } from '../../pan-and-zoom';
import { outlineOf } from '../map/outlines';

const MARGIN = 1.1;
/** Each is an entity. */
const MOST_LINES = 20_000;
const INK = '#ffd166';

/** Worlds would lie over each other, so only the first is shown. Higher levels are drawn later. */
function levelsToShow({ levels }: MapWorld): LevelData[] {
  return levels.filter(({ world }) => world === levels[0].world).sort((a, b) => a.depth - b.depth);
}

function setup(world: World, { level: wanted }: { level: string }): void {
  const lines: Entity[] = [];

  function showObject(_: World, entity: Entity, object: ObjectData): void {
    const points = object.gid ? [] : outlineOf(object);
    for (let i = object.shape === 'polyline' ? 1 : 0; i < points.length && lines.length < MOST_LINES; i++) {
      const [[fromX, fromY], [toX, toY]] = [points.at(i - 1)!, points[i]];
      lines.push(world.spawn(childOf(entity), Line({ fromX, fromY, toX, toY, color: INK, cap: 'round' })));
    }
  }

  const shown = (wanted ? [wanted] : levelsToShow(world.assets.get<MapWorld>('shown'))).map((level) => {
    const backdrop = world.spawn();
    const data = mapLevel(world, spawnMap(world, 'shown', { level, objects: { '*': showObject } }));
    const { x, y, width, height, map } = data;
    const color = map.backgroundColor ?? '#00000030';
    world.add(
      backdrop,
      Transform({ x: x + width / 2, y: y - height / 2 }),
      Rectangle({ width, height, color }),
    );
    return data;
  });
  // Shifted layers could leave the frame.
  for (const layer of world.query(Parallax)) world.remove(layer, Parallax);

  const left = Math.min(...shown.map(({ x }) => x));
  const top = Math.max(...shown.map(({ y }) => y));
  const width = Math.max(...shown.map((level) => level.x + level.width)) - left;
  const height = top - Math.min(...shown.map((level) => level.y - level.height));
  for (const line of lines) world.set(line, Line, { width: Math.max(width, height) / 500 });
  world.spawn(
    Transform({ x: left + width / 2, y: top - height / 2 }),
    Camera({
      width: Math.max(width, 16) * MARGIN,
      height: Math.max(height, 16) * MARGIN,
      fit: 'expand',
      clearColor: '#30343f',
    }),
  );
}

function describeLevels(world: World): string {
  const { levels } = world.assets.get<MapWorld>('shown');
  const shown = world.query(Tilemap).length;
  const objects = levels.reduce((sum, { map }) => sum + map.objects.size, 0);
  return `levels: ${shown < levels.length ? `${shown} of ` : ''}${levels.length}, objects: ${objects}`;
}

export default defineGame({
  capacity: 150_000,
  params: { url: '', path: '', extension: '', level: '', siblings: {} as Record<string, string> },
  plugins: [tilemaps(), panAndZoom],
  assets({ url, path, extension, siblings }) {
    const options = { files: siblings, mipmaps: true };
    const source =
      extension === 'ldtk' ? ldtk(url, { ...options, intGridColors: true }) : tiledWorld(url, options);
    return { shown: { ...source, origin: path } };
  },
  setup,
  view: describeLevels,
});
