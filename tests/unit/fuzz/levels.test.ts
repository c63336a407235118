import { Camera, collisions } from 'tandem-engine';
import {
  MapCollider,
  MapLayer,
  ldtk,
  mapData,
  setTile,
  spawnMap,
  tiledWorld,
  tilemaps,
} from 'tandem-engine/ldtk';
import {
  WALL_RULES,
  autoLayer,
  entities,
  entity,
  field,
  intGrid,
  level,
  project,
  rule,
  tile,
  tiles,
  tilesetDef,
} from '../../support/ldtk-projects';
import { blank, mapJson, tileLayer, utf8 } from '../../support/tiled-maps';
import { smallSim } from '../ecs/small-world';
import { damagedData } from './damage';
import { expectFinite, fuzz, playAndDraw } from './harness';

const rect = { tilesetUid: 1, x: 4, y: 0, w: 20, h: 16 };
const fieldInstances = [
  field('at', 'Array<Point>', [{ cx: 1, cy: 1 }]),
  field('to', 'EntityRef', { entityIid: 'a' }),
  field('icon', 'Tile', rect),
];
const stamp = rule(41, '1', 0, {
  tileRectsIds: [[0, 1]],
  pivotX: 0.5,
  xModulo: 2,
  tileRandomXMax: 3,
  chance: 0.9,
});
const layers = [
  entities([entity('A', 'a', 8, 8, { __tile: rect, fieldInstances })]),
  intGrid(['1.', '.2'], {
    __tilesetDefUid: 1,
    def: WALL_RULES,
    autoLayerTiles: [tile(1, 0, 0, { d: [31, 0] })],
  }),
  autoLayer([], { def: { autoSourceLayerDefUid: 10, autoRuleGroups: [{ uid: 40, rules: [stamp] }] } }),
  tiles([tile(0, 0, 0), tile(1, 2, 0, { a: 0.5 })], { __gridSize: 8, def: { parallaxFactorX: 0.5 } }),
];
const __bgPos = { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 8, 8] };
const file = project([
  level('Hall', layers, { bgRelPath: 'tiles.png', __bgPos, __neighbours: [{ levelIid: 'x', dir: 'n' }] }),
]);
file.defs.tilesets = [
  tilesetDef({ padding: 1, spacing: 1, __cWid: 4, enumTags: [{ enumValueId: 'A', tileIds: [1] }] }),
];
file.defs.entities = [{ uid: 20, tileRenderMode: 'NineSlice', nineSliceBorders: [2, 2, 2, 2] }];
for (const layer of layers) delete layer.def;

const files = { 'tiles.png': blank(64, 64), 'r1_2.tmj': utf8(mapJson([tileLayer(['1'])])) };
const readWith = (declare) => (damaged) =>
  smallSim({
    capacity: 2000,
    plugins: [tilemaps(), collisions()],
    assets: { it: declare(utf8(damaged), { files }) },
  });

function use(sim) {
  const { world } = sim;
  expectFinite(world.assets.get('it'), ['properties', 'tiler', 'settings']);
  for (const level of world.assets.get('it').levels) spawnMap(world, 'it', { level });
  for (const layer of [...world.query(MapLayer)]) {
    const { layers, area, tiles } = mapData(world, layer);
    if (layers[world.get(layer, MapLayer).index].kind !== 'tiles') continue;
    world.add(layer, MapCollider);
    if (area.columns > 1 && area.rows) setTile(world, layer, 1, 0, tiles.keys().next().value ?? null);
  }
  world.spawn(Camera);
  playAndDraw(sim);
}

fuzz('an LDtk project', { runs: 60, damage: () => damagedData(file), read: readWith(ldtk), use });
fuzz('a Tiled world', {
  runs: 50,
  damage: () =>
    damagedData({
      maps: [{ fileName: 'r1_2.tmj', x: 1, y: 2, width: 16, height: 16 }],
      patterns: [{ regexp: 'r(\\d)_(\\d)', multiplierX: 16, multiplierY: 16, offsetX: 1, mapWidth: 4 }],
    }),
  read: readWith(tiledWorld),
  use,
});
