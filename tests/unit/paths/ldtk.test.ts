import { childOf } from 'tandem-engine';
import { MapCollider, ldtk, mapLayer, setTile, spawnMap } from 'tandem-engine/ldtk';
import { PathGrid, PathLayer, findPath, pathCellAt } from 'tandem-engine/paths';
import { expect, test } from 'vitest';
import { intGrid, level, project } from '../../support/ldtk-projects';
import { blank, utf8 } from '../../support/tiled-maps';
import { middle, pictureOf, start } from './support';

async function startOn(levels) {
  const rooms = ldtk(utf8(project(levels)), { files: { 'tiles.png': blank(64, 64) } });
  return (await start({ assets: { rooms } })).world;
}
const layers = { Walls: [MapCollider, PathLayer({ classes: { water: 3 } })] };

test('one grid over the levels of an LDtk project follows their edits', async () => {
  const world = await startOn([
    level('Hall', [intGrid(['...1', '.2.1', '...1', '...1'])]),
    level('Vault', [intGrid(['..1.', '....', '....', '....'])], { worldX: 64, worldY: 16 }),
  ]);
  const grid = world.spawn(PathGrid);
  const [hall] = ['Hall', 'Vault'].map((level) =>
    spawnMap(world, 'rooms', { level, layers, with: [childOf(grid)] }),
  );
  expect(pictureOf(world, grid, 8, 5)).toEqual(['...#####', '.3.#..#.', '...#....', '...#....', '####....']);
  expect(findPath(world, grid, middle(0, 0), middle(7, 4))).toBe(null);
  setTile(world, mapLayer(world, hall, 'Walls'), 3, 2, null);
  expect(findPath(world, grid, middle(0, 0), middle(7, 4)).reached).toBe(true);
});

test("cells are those of the layer's own grid", async () => {
  const world = await startOn([
    level('Hall', [intGrid(['.1......', ...Array(7).fill('........')], { __gridSize: 8 })]),
  ]);
  const map = spawnMap(world, 'rooms', { layers });
  expect([4, 12, 60, 68].map((x) => pathCellAt(world, map, { x, y: -4 }).cost)).toEqual([
    1,
    Infinity,
    1,
    Infinity,
  ]);
});
