import fc from 'fast-check';
import {
  Collider,
  Transform,
  Velocity,
  collidersAt,
  contactsEnded,
  isTouching,
  raycastColliders,
  tag,
  worldPose,
} from 'tandem-engine';
import { checkDeterminism } from 'tandem-engine/testing';
import {
  MapCollider,
  MapObject,
  MapSolid,
  TileSprite,
  TilesChanged,
  cellAt,
  cellCenter,
  fillTiles,
  getTile,
  mapBounds,
  mapLayer,
  mapObject,
  mapShapes,
  setTile,
} from 'tandem-engine/tiled';
import { describe, expect, it } from 'vitest';
import { mapJson, objectLayer, tileLayer, tileset } from '../../support/tiled-maps';
import { gameOf, open } from './support';

const solid = (values) => ({ options: { layers: { Ground: [MapCollider(values)] } } });
const boxes = (shapes) => shapes.map(({ x, y, width, height }) => [x, y, width, height]);
const shaped = (...objects) => ({
  tilesets: [tileset({ tiles: [{ id: 1, type: 'odd', objectgroup: { objects } }] })],
});
const RAMP = {
  x: 0,
  y: 16,
  polygon: [
    { x: 0, y: 0 },
    { x: 16, y: -16 },
    { x: 16, y: 0 },
  ],
};

describe('objects', () => {
  const properties = [{ name: 'worth', type: 'int', value: 5 }];
  const objects = [
    { id: 1, type: 'coin', x: 10, y: 20, width: 8, height: 4, properties },
    { id: 2, name: 'start', point: true, x: 3, y: 4 },
    { id: 3, gid: 2, x: 32, y: 48, width: 16, height: 32 },
    { id: 4, type: 'note', x: 0, y: 0 },
    { id: 5, type: 'coin', x: 10, y: 30, width: 8, height: 4, rotation: 90 },
  ];
  const group = { type: 'group', name: 'Cave', offsetx: 100, layers: [objectLayer(objects, { offsety: 7 })] };

  it("become entities through the game's functions, in their places", async () => {
    const Coin = tag('Coin');
    const worths = [];
    const coin = (world, entity, object) => (world.add(entity, Coin), worths.push(object.properties.worth));
    const { world, map } = await open(mapJson([group]), { options: { objects: { coin, start: () => {} } } });
    const placeOf = (key) => worldPose(world, mapObject(world, map, key));
    expect(worths).toEqual([5, undefined]);
    expect(placeOf(1)).toMatchObject({ x: 114, y: -29 });
    expect(placeOf('start')).toMatchObject({ x: 103, y: -11 });
    expect(placeOf(3)).toMatchObject({ x: 140, y: -55 });
    expect(placeOf(5)).toMatchObject({ x: 108, y: -41, angle: Math.fround(-Math.PI / 2) });
    expect(world.get(mapObject(world, map, 3), TileSprite)).toMatchObject({ gid: 2, height: 32, anchorY: 0 });
    expect(mapObject(world, map, 4)).toBe(null);
    expect(mapLayer(world, map, 'Cave/Things')).toBe(mapLayer(world, map, 'Things'));
    expect(() => mapLayer(world, map, 'Thing')).toThrow('Use one of: Cave, Cave/Things.');
    world.despawn(map);
    expect(world.query(MapObject)).toEqual([]);
  });

  it('follow the axes of an isometric map', async () => {
    const layer = objectLayer([{ id: 1, x: 16, y: 0, width: 16, height: 16 }]);
    const { world, map, data } = await open(mapJson([layer], { orientation: 'isometric', tilewidth: 32 }));
    expect(cellCenter(world, map, 1, 0)).toEqual({ x: 80, y: -16 });
    expect(data.objects.get(1)).toMatchObject({ shape: 'polygon', x: 80, y: -16 });
    expect(data.objects.get(1).points.map(String).sort()).toEqual(['-16,0', '0,-8', '0,8', '16,0']);
    expect(mapBounds(world, map)).toMatchObject({ left: 0, top: 0, width: 128, height: 64 });
  });
});

describe('cells', () => {
  it.each([
    [{}, [24, -24]],
    [{ orientation: 'isometric', tilewidth: 32 }, [64, -24]],
    [{ orientation: 'staggered', tilewidth: 32 }, [64, -16]],
    [{ orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' }, [16, -24]],
    [{ orientation: 'hexagonal', hexsidelength: 8 }, [32, -20]],
    [{ orientation: 'hexagonal', hexsidelength: 8, staggeraxis: 'x' }, [20, -32]],
    [{ orientation: 'hexagonal', hexsidelength: 7, tilewidth: 15, tileheight: 17 }, [28, -20.5]],
    [{ orientation: 'hexagonal', hexsidelength: 7, staggeraxis: 'x' }, [18.5, -32]],
    [{ orientation: 'oblique', skewx: 4, skewy: 2 }, [30, -27]],
  ])('are found from any point within them on %j', async (settings, [x, y]) => {
    const { world, map, data } = await open(mapJson([], settings));
    expect(cellCenter(world, map, 1, 1)).toEqual({ x, y });
    world.set(map, Transform, { x: 5, angle: 1, scaleX: 2 });
    const index = fc.integer({ min: -40, max: 40 });
    fc.assert(
      fc.property(index, index, (column, row) => {
        expect(cellAt(world, map, cellCenter(world, map, column, row))).toEqual({ column, row });
        const [x, y] = data.grid.center(column, row);
        for (const [dx, dy] of data.grid.outline()) {
          expect(data.grid.cellAt(x + dx * 0.95, y + dy * 0.95)).toEqual([column, row]);
        }
      }),
      { numRuns: 30 },
    );
  });

  it('change as world state, which a restore and a save bring back', async () => {
    const { sim, world, layer, gids } = await open(mapJson([tileLayer(['11', '..'])], shaped()), solid());
    const before = sim.snapshot();
    setTile(world, layer(), 0, 0, null);
    setTile(world, layer(), 0, 1, 'odd');
    setTile(world, layer(), 1, 1, { id: 3, flipX: true });
    setTile(world, layer(), 1, 0, getTile(world, layer(), 1, 1));
    const changed = [0, 0x80000004, 2, 0x80000004];
    expect(gids()).toEqual(changed);
    expect(getTile(world, layer(), 0, 1)).toMatchObject({
      id: 1,
      class: 'odd',
      tileset: 'set',
      flipX: false,
    });
    const save = await sim.save();
    sim.restore(before);
    expect(gids()).toEqual([1, 1, 0, 0]);
    expect(collidersAt(world, { x: 8, y: -8 })).toHaveLength(1);
    await sim.load(save);
    expect(gids()).toEqual(changed);
    setTile(world, layer(), 0, 1, null);
    expect(collidersAt(world, { x: 8, y: -24 })).toEqual([]);
  });

  it('refuse a wrong place or tile', async () => {
    const { world, map, layer } = await open(mapJson([tileLayer(['11'])]));
    expect(getTile(world, layer(), -1, 9)).toBe(null);
    expect(() => setTile(world, layer(), 2, 0, 1)).toThrow('Keep to columns 0 to 1');
    expect(() => setTile(world, layer(), 0.5, 0, 1)).toThrow('The column is 0.5');
    expect(() => setTile(world, layer(), 0, 0, 17)).toThrow('no tile with the gid 17');
    expect(() => setTile(world, layer(), 0, 0, 'lava')).toThrow('no tile class named "lava"');
    expect(() => getTile(world, map, 0, 0)).toThrow('mapLayer(world, map, name)');
  });

  it('keep the save of a large map small, with colliders only near what can touch them', async () => {
    const rows = Array.from({ length: 1000 }, (_, row) => (row % 4 === 3 ? '111.' : '....').repeat(250));
    const setup = (world) =>
      world.spawn(
        Transform({ x: 8, y: -8 }),
        Velocity({ y: -900 }),
        Collider({ radius: 4, response: 'push' }),
      );
    const { sim, world, layer } = await open(mapJson([tileLayer(rows)]), { ...solid({ range: 0 }), setup });
    const ball = world.single(Velocity);
    sim.step(10);
    expect(world.get(ball, Transform).y).toBeCloseTo(-44, 1);
    world.teleport(ball, { x: 12_808, y: -12_808 });
    world.set(ball, Velocity, { y: -60_000 });
    setTile(world, layer(), 999, 999, 2);
    sim.step(1);
    expect(world.get(ball, Transform).y).toBeCloseTo(-12_844, 1);
    sim.step(1);
    expect(world.query(MapSolid).length).toBeLessThanOrEqual(4 * 64);
    world.despawn(ball);
    sim.step(1);
    expect((await sim.save()).length).toBeLessThan(10_000);
  });
});

describe('collision', () => {
  it('merges runs of like tiles, and keeps classes apart', async () => {
    const { world, layer } = await open(mapJson([tileLayer(['1313', '111.', '1112'])], shaped()));
    const shapes = mapShapes(world, layer());
    expect(boxes(shapes)).toEqual([
      [32, -8, 64, 16],
      [24, -32, 48, 32],
      [56, -40, 16, 16],
    ]);
    expect(shapes.map((shape) => shape.class)).toEqual(['', '', 'odd']);
  });

  it("merges tiles' own boxes, and flips their shapes with them", async () => {
    const slab = { x: 0, y: 0, width: 16, height: 4 };
    const { world, layer } = await open(
      mapJson([tileLayer([[2, 2, 0x40000002, 0x20000002, 0xa0000002, 1]])], shaped(slab)),
    );
    expect(boxes(mapShapes(world, layer(), { tiles: 'shaped' }))).toEqual([
      [16, -2, 32, 4],
      [40, -14, 16, 4],
      [50, -8, 4, 16],
      [78, -8, 4, 16],
    ]);
  });

  it('gives polygons, polylines and circles in the world, which rays hit where they are drawn', async () => {
    const line = {
      id: 1,
      type: 'rope',
      x: 0,
      y: 40,
      polyline: [
        { x: 0, y: 0 },
        { x: 20, y: 0 },
      ],
    };
    const layers = [
      tileLayer([[2, 0x80000002]]),
      objectLayer([line, { id: 2, ellipse: true, x: 40, y: 0, width: 10, height: 10 }]),
    ];
    const options = {
      with: [Transform({ x: 100 })],
      layers: { Ground: [MapCollider], Things: [MapCollider] },
    };
    const { world, map } = await open(mapJson(layers, shaped(RAMP)), { options });
    expect(mapShapes(world, map)).toMatchObject([
      {
        type: 'polygon',
        class: 'odd',
        x: 100,
        y: -16,
        points: [
          [16, 0],
          [16, 16],
          [0, 0],
        ],
      },
      {
        type: 'polygon',
        x: 132,
        y: -16,
        points: [
          [0, 0],
          [-16, 16],
          [-16, 0],
        ],
      },
      { type: 'circle', x: 145, y: -5, radius: 5 },
      {
        type: 'polyline',
        class: 'rope',
        x: 100,
        y: -40,
        points: [
          [0, 0],
          [20, 0],
        ],
      },
    ]);
    const heightAt = (x, y = 50) => raycastColliders(world, { x, y, directionX: 0, directionY: -1 }).y;
    expect([104, 120, 145].map((x) => heightAt(x))).toEqual([-12, -4, 0].map((y) => expect.closeTo(y, 3)));
    expect(heightAt(110, -20)).toBeCloseTo(-40, 3);
  });

  it('covers exactly the filled cells after any changes', async () => {
    const { sim, world, layer } = await open(
      mapJson([{ type: 'tilelayer', name: 'Ground' }], { infinite: true }),
      solid(),
    );
    const [near, size] = [fc.integer({ min: -4, max: 3 }), fc.integer({ min: 1, max: 4 })];
    const fill = fc.tuple(
      fc.record({ column: near, row: near, columns: size, rows: size }),
      fc.constantFrom(null, 1, 2),
    );
    fc.assert(
      fc.property(fill, ([area, tile]) => {
        fillTiles(world, layer(), area, tile);
        sim.step(1);
        for (let i = 0; i < 144; i++) {
          const cell = [(i % 12) - 5, Math.floor(i / 12) - 5];
          expect(collidersAt(world, cellCenter(world, layer(), ...cell)).length).toBe(
            getTile(world, layer(), ...cell) ? 1 : 0,
          );
        }
      }),
      { numRuns: 25 },
    );
  });

  it('lets a box slide over the joins of a long floor, and fall where a tile is taken away', async () => {
    const exits = [];
    const changes = [];
    const run = (world) => {
      const hero = world.single(Velocity);
      world.set(hero, Velocity, { x: 300, y: world.get(hero, Velocity).y - 20 });
      exits.push(...contactsEnded(world, hero));
      changes.push(...world.events(TilesChanged));
    };
    const setup = (world) =>
      world.spawn(
        Transform({ x: 8, y: -10 }),
        Velocity,
        Collider({ width: 10, height: 12, response: 'push' }),
      );
    const file = mapJson([tileLayer(['.'.repeat(100), '1'.repeat(100)])]);
    const { sim, world, map, layer } = await open(file, { ...solid(), setup, systems: [run] });
    const hero = world.single(Velocity);
    sim.step(240);
    expect(world.get(hero, Transform)).toMatchObject({
      x: expect.closeTo(1208, 0),
      y: expect.closeTo(-10, 1),
    });
    exits.length = 0;
    setTile(world, layer(), 90, 0, 1);
    sim.step(2);
    expect(exits).toEqual([]);
    expect(changes).toEqual([{ layer: layer(), column: 90, row: 0, columns: 1, rows: 1 }]);
    fillTiles(world, layer(), { column: 70, row: 1, columns: 15, rows: 1 }, null);
    sim.step(10);
    expect(isTouching(world, hero)).toBe(false);
    world.despawn(map);
    expect(world.entityCount).toBe(1);
    await checkDeterminism(gameOf(file, { ...solid({ range: 0 }), setup, systems: [run] }), { ticks: 130 });
  });

  it('takes settings by class, and leaves with its component', async () => {
    const file = mapJson([tileLayer(['12'])], shaped());
    const { world, layer } = await open(
      file,
      solid({ classes: { odd: { sensor: true, layer: 'hazard' }, '': null } }),
    );
    expect(world.get(world.single(MapSolid), Collider)).toMatchObject({ sensor: true, layer: 'hazard' });
    world.remove(layer(), MapCollider);
    expect(world.query(Collider)).toEqual([]);
  });
});
