import {
  Collider,
  Random,
  Transform,
  childOf,
  collidersAt,
  collisions,
  component,
  defineGame,
  entity,
  tag,
  worldPose,
} from 'tandem-engine';
import { ldtk } from 'tandem-engine/ldtk';
import { simulate } from 'tandem-engine/testing';
import { MapCollider, MapObject, TileSprite, Tilemap, cellCenter, getTile } from 'tandem-engine/tiled';
import { mapLayer, mapObject, setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { describe, expect, test } from 'vitest';
import { MapSource } from '../../../src/systems/2d/tilemaps/outline';
import * as L from '../../support/ldtk-projects';
import { blank, mapJson, objectLayer, tileLayer, tileset, utf8 } from '../../support/tiled-maps';

const [Hero, Key, Foe] = ['MergedHero', 'MergedKey', 'MergedFoe'].map((name) => tag(name));
const Link = component('MergedLink', { to: entity() });

const find = (world, id) => mapObject(world, world.query(Tilemap)[0], id);
const ground = (world, name = 'Ground') => mapLayer(world, world.query(Tilemap)[0], name);
const xs = (world, kind) =>
  world
    .query(kind)
    .map((e) => worldPose(world, e).x)
    .sort((a, b) => a - b);
const placeOf = (world, e) => [worldPose(world, e).x, worldPose(world, e).y];
const move = (world, e, x) => world.set(e, Transform, { x });

const FUNCTIONS = {
  hero: (world, e) => world.add(e, Hero),
  key: (world, e) => world.add(e, Key),
  foe: (world, e) => world.add(e, Foe),
  door: (world, e, { properties }) => world.add(e, Link({ to: find(world, properties.key) })),
  gate: (world, e, { width }) =>
    world.add(e, Link({ to: world.single(Key) }), Collider({ width, height: 1 })),
  wall(world, e, { width }) {
    const solid = world.spawn(childOf(e), Collider({ width, height: 16 }));
    world.add(e, Link({ to: solid }));
  },
  spikes(world, e, { width }) {
    for (let x = 0; x < width; x += 16)
      world.spawn(childOf(e), Foe, Transform({ x: x - width / 2 }), Link({ to: e }));
  },
};

const at = (id, type, x, more = {}) => ({ id, type, x, y: 0, ...more });
const map = (objects, rows = ['1.'], more = {}) =>
  mapJson([tileLayer(rows, { id: 1 }), objectLayer(objects, { id: 2 })], more);

function start({ file, options = { objects: FUNCTIONS }, width = 64, ...more }) {
  const read = file.levels ? ldtk : tilemap;
  return simulate(
    defineGame({
      capacity: 64,
      plugins: [tilemaps(), collisions()],
      assets: { level: read(utf8(file), { files: { 'tiles.png': blank(width, 64) } }) },
      setup: (world) => spawnMap(world, 'level', options),
      ...more,
    }),
  );
}

/** Plays the first version, and carries its save through the others. Each is a file, or the parts of a game. */
async function patch(versions, play?) {
  let sim;
  for (const version of versions) {
    const next = await start(version.file ? version : { file: version });
    if (sim) await next.load(await sim.save());
    else play?.(next.world);
    sim = next.step();
  }
  return sim.world;
}

describe('a resized map', () => {
  const SMALL = ['.12.', '3..4'];
  const LARGE = ['555555', '55.12.', '553..4'];
  const gids = (world, row, name?) =>
    [0, 1, 2, 3, 4, 5].map((column) => getTile(world, ground(world, name), column, row)?.gid ?? '.').join('');

  test('takes dug cells and moved things along when it grows at the left and top, by its tiles alone', async () => {
    const world = await patch([map([], SMALL), map([], LARGE)], (world) => {
      setTile(world, ground(world), 1, 0, null);
      world.spawn(childOf(ground(world)), Hero, Transform({ x: 5, y: -5 }));
    });
    expect([gids(world, 1), placeOf(world, world.single(Hero))]).toEqual(['55..2.', [37, -21]]);
  });

  test('or shrinks there, which drops the cells that were cut off', async () => {
    const world = await patch([map([], LARGE), map([], SMALL)], (world) => {
      for (const column of [0, 3]) setTile(world, ground(world), column, 2, 7);
    });
    expect(gids(world, 1)).toBe('37.4..');
  });

  test('or by its objects alone, of which the unmoved follow the file', async () => {
    const world = await patch(
      [
        map([at(1, 'hero', 8), at(2, 'key', 9), at(3, 'key', 10)], ['11']),
        map([at(1, 'hero', 24), at(2, 'key', 25), at(3, 'key', 10)], ['11111']),
      ],
      (world) => move(world, world.single(Hero), -8),
    );
    // The hero lands on what was its start, and must not be taken for one that never left.
    expect([xs(world, Hero), xs(world, Key)]).toEqual([[8], [10, 25]]);
  });

  test('moves nothing when it grows at the right, though its exit moves with that side', async () => {
    const world = await patch(
      [map([at(1, 'key', 56)], ['.12.']), map([at(1, 'key', 88)], ['.12...'])],
      (world) => setTile(world, ground(world), 0, 0, 7),
    );
    expect(gids(world, 0)).toBe('712...');
  });

  test('keeps a thing on its cell of an isometric grid', async () => {
    const iso = (rows) => map([], rows, { orientation: 'isometric', tilewidth: 32 });
    const world = await patch([iso(SMALL), iso(LARGE)], (world) =>
      world.spawn(childOf(ground(world)), Hero, Transform(cellCenter(world, ground(world), 1, 1))),
    );
    expect(worldPose(world, world.single(Hero))).toMatchObject(cellCenter(world, ground(world), 3, 2));
  });

  test("moves nothing in an LDtk world, by the level's place alone, on each layer's own grid", async () => {
    const hall = (columns, worldX) => {
      const fine = L.intGrid(['.'.repeat(columns * 2)], {
        __identifier: 'Fine',
        layerDefUid: 9,
        __gridSize: 8,
      });
      return L.project([
        L.level('Hall', [fine, L.intGrid(['.'.repeat(columns)])], { pxWid: columns * 16, worldX }),
      ]);
    };
    const world = await patch([hall(2, 100), hall(4, 84)], (world) => {
      for (const name of ['Walls', 'Fine']) setTile(world, ground(world, name), 1, 0, 1);
      world.spawn(childOf(world.single(Tilemap)), Hero, Transform({ x: 5 }));
    });
    expect([gids(world, 0, 'Walls'), gids(world, 0, 'Fine'), xs(world, Hero)]).toEqual([
      '..1...',
      '...1..',
      [105],
    ]);
  });
});

describe.each([
  ['Tiled', 'Ground', (columns) => map([], ['..'], { tilesets: [tileset({ columns })] })],
  ['LDtk', 'Floor', () => L.project([L.level('Hall', [L.tiles([])])])],
])("a tileset's image in %s", (_, name, fileOf) => {
  const resize = (columns) =>
    patch(
      [4, columns].map((columns) => ({ file: fileOf(columns), width: columns * 16 })),
      (world) => setTile(world, ground(world, name), 0, 0, { id: 7, flipX: true }),
    );

  test('may be widened under a tile that the game set', async () => {
    const world = await resize(6);
    expect(getTile(world, ground(world, name), 0, 0)).toMatchObject({ id: 9, flipX: true });
  });

  test('may not lose that tile', () => expect(resize(3)).rejects.toThrow('tile 7 of the tileset'));
});

describe('an edited object', () => {
  const door = (key) => at(5, 'door', 0, { properties: [{ name: 'key', type: 'int', value: key }] });
  const linkOf = (world, id) => world.get(find(world, id), Link).to;
  const widths = (world) => world.query(Collider).map((e) => world.get(e, Collider).width);

  test('is relinked, also to one that has moved, unless the game has relinked it', async () => {
    const files = [2, 3].map((key) => map([at(2, 'key', 0), at(3, 'key', key), door(key)]));
    let world = await patch(files);
    expect(linkOf(world, 5)).toBe(find(world, 3));
    world = await patch(files, (world) => world.set(find(world, 5), Link, { to: null }));
    expect(linkOf(world, 5)).toBe(null);
  });

  const gated = (width) => map([at(2, 'key', width), at(5, 'gate', 0, { width })]);

  test('may look up the one key, which has moved too', async () => {
    const world = await patch([gated(8), gated(24)]);
    expect([xs(world, Key), widths(world), linkOf(world, 5)]).toEqual([[24], [24], world.single(Key)]);
  });

  test.each([
    ['edited', gated(8)],
    ['new', map([at(2, 'key', 8)])],
  ])('may look up a key that was collected, if it is %s', async (_, before) => {
    const world = await patch([before, gated(24)], (world) => world.despawn(world.single(Key)));
    expect([xs(world, Key), widths(world), linkOf(world, 5)]).toEqual([[], [24], null]);
  });

  test('is refused if its function throws on the edit alone', async () => {
    const objects = { wall: (world, e, { name }) => name && world.single(Hero) };
    const versions = ['', 'bad'].map((name) => ({
      file: map([at(1, 'wall', 0, { name })]),
      plugins: [tilemaps({ objects })],
      setup() {},
    }));
    await expect(patch(versions, (world) => spawnMap(world, 'level'))).rejects.toThrow('found 0 entities');
  });

  const walls = [64, 16].map((width) => map([at(5, 'wall', 0, { width })]));

  test("resizes its child's collider", async () => {
    const world = await patch(walls);
    expect([widths(world), linkOf(world, 5)]).toEqual([[16], world.single(Collider)]);
  });

  test('does so in a save that lists no children or landmarks', async () => {
    const world = await patch(walls, (world) => {
      const outline = structuredClone(world.get(world.single(Tilemap), MapSource).outline);
      delete outline.footprint;
      delete outline.objects[0].parts;
      delete outline.tilesets[0].columns;
      world.set(world.single(Tilemap), MapSource, { outline });
    });
    expect(widths(world)).toEqual([16]);
  });

  test('gains and loses children, and one that the game despawned stays away', async () => {
    const files = [32, 64, 48].map((width) => map([at(5, 'spikes', 0, { width })]));
    const world = await patch(files, (world) => world.despawn(world.query(Foe)[0]));
    expect(xs(world, Foe)).toEqual([16, 32]);
    expect(world.query(Foe).map((e) => world.get(e, Link).to)).toEqual(Array(2).fill(find(world, 5)));
  });

  test('follows in a world that has no room for a copy of each', async () => {
    const world = await patch(
      [8, 4].map((width) => map(Array.from({ length: 22 }, (_, i) => at(i + 1, 'wall', 0, { width })))),
    );
    expect(widths(world)).toEqual(Array(22).fill(4));
  });
});

describe('a deleted object', () => {
  test("takes its own children, and leaves the game's where they were", async () => {
    const world = await patch([map([at(5, 'wall', 40, { width: 16 })]), map([])], (world) =>
      world.spawn(childOf(world.single(Collider)), Hero, Transform({ x: 3 })),
    );
    expect([xs(world, Hero), world.query(Collider), world.query(MapObject)]).toEqual([[51], [], []]);
  });

  test('goes though it has moved, unless it is alone in its class, is linked to or is carried', async () => {
    const foes = [2, 3, 4].map((id) => at(id, 'foe', 0));
    const world = await patch([map([at(1, 'hero', 0), ...foes]), map([])], (world) => {
      for (const id of [1, 2, 3, 4]) move(world, find(world, id), id * 10);
      world.spawn(Link({ to: find(world, 3) }));
      world.setParent(find(world, 4), world.single(Hero));
    });
    expect([xs(world, Hero), xs(world, Foe)]).toEqual([[10], [30, 50]]);
  });

  test.each([
    ['at once', []],
    ['in a later patch', [map([])]],
  ])('gives no second hero when it is drawn again %s', async (_, between) => {
    const files = [map([at(1, 'hero', 0)]), ...between, map([at(7, 'hero', 20)])];
    expect(xs(await patch(files, (world) => move(world, world.single(Hero), 9)), Hero)).toEqual([9]);
  });

  test('stays collected when it is drawn again, only if it is alone in its class', async () => {
    const files = [0, 10].map((id) => map([at(id + 1, 'key', 0), at(2, 'foe', 0), at(id + 3, 'foe', 5)]));
    const world = await patch(files, (world) => [1, 3].map((id) => world.despawn(find(world, id))));
    expect([xs(world, Key), xs(world, Foe)]).toEqual([[], [0, 5]]);
  });
});

describe('new options for a file that is as it was', () => {
  const file = map([at(1, 'key', 4), at(2, 'key', 20, { gid: 1, width: 16, height: 16 })]);
  const hollow = { file, options: { layers: { Ground: [Foe] } } };
  const solid = { file, options: { layers: { Ground: [Foe, MapCollider] }, objects: FUNCTIONS } };

  test('in the plugin equip the objects as a fresh map would', async () => {
    const after = { ...hollow, plugins: [tilemaps({ objects: FUNCTIONS })] };
    const keys = (world) =>
      [1, 2]
        .map((id) => find(world, id))
        .map((e) => [
          world.has(e, Key),
          placeOf(world, e),
          world.has(e, TileSprite) && world.get(e, TileSprite),
        ]);
    expect(keys(await patch([hollow, after]))).toEqual(keys((await start(after)).world));
  });

  test('in a call change nothing, as the game may have chosen them by its state', async () => {
    const [played, loaded] = [await start(hollow), await start(solid)];
    await loaded.load(await played.step().save());
    expect(loaded.hash()).toBe(played.hash());
  });
});

test('a save after any patch is the game that the same play makes of the new file', async () => {
  const patchOf = (seed) => {
    const random = new Random(seed);
    const pick = (from, to) => random.int(from, to);
    const tile = () => (pick(0, 2) ? 0 : pick(1, 4));
    const [columns, rows] = [pick(10, 24), pick(8, 14)];
    const [left, top, right, more] = [0, 0, 0, 0].map(() => pick(0, 1) * pick(-2, 4));
    // Content that moves within a map of the same size counts as edited, and not as shifted.
    const bottom = (left || top) && !(left + right) && !(top + more) ? more + 1 : more;
    const fill = (across, down, cell) =>
      Array.from({ length: down }, (_, y) => Array.from({ length: across }, (_, x) => cell(x, y)));
    const cells = fill(columns, rows, tile);
    const repainted = fill(columns + left + right, rows + top + bottom, (x, y) =>
      pick(0, 9) ? (cells[y - top]?.[x - left] ?? tile()) : tile(),
    );
    const inner = () => [pick(2, columns - 3), pick(2, rows - 3)];
    const object = (id, type, [x, y] = inner()) => at(id, type, 16 * x, { y: 16 * y });
    const objects = [object(1, 'hero'), ...[2, 3, 4, 5].map((id) => object(id, 'key'))];
    const edited = [...objects, object(6, 'key')]
      .filter(({ id }) => id < 2 || pick(0, 4))
      .map((old) => (pick(0, 3) ? old : object(old.id, old.type)))
      .map((old) => ({ ...old, x: old.x + 16 * left, y: old.y + 16 * top }));
    const after = map(edited, repainted);
    if (pick(0, 1)) after.layers.unshift(tileLayer(repainted.toReversed(), { id: 3, name: 'Sky' }));
    const [dug, taken, goal] = [
      [inner(), inner(), inner()].filter(([x, y]) => cells[y][x]),
      pick(2, 5),
      inner(),
    ];
    const play = (world, across, down) => {
      dug.forEach(([x, y], i) => setTile(world, ground(world), x + across, y + down, i ? null : 9));
      if (find(world, taken)) world.despawn(find(world, taken));
      world.set(world.single(Hero), Transform, { x: 16 * (goal[0] + across) + 3, y: -16 * (goal[1] + down) });
    };
    return { before: map(objects, cells), after, left, top, play };
  };
  const options = { objects: FUNCTIONS, layers: { Ground: [MapCollider] } };
  const describeGame = (world, { width, height }) => ({
    things: [Hero, Key].map((kind) =>
      world
        .query(kind)
        .map((e) => placeOf(world, e).join())
        .sort(),
    ),
    cells: Array.from({ length: width * height }, (_, i) => {
      const [x, y] = [i % width, Math.floor(i / width)];
      const walls = collidersAt(world, cellCenter(world, ground(world), x, y)).length;
      return `${getTile(world, ground(world), x, y)?.gid} ${walls}`;
    }),
  });
  for (let seed = 0; seed < 12; seed++) {
    const { before, after, left, top, play } = patchOf(seed);
    const versions = [before, after].map((file) => ({ file, options, capacity: 512 }));
    const loaded = await patch(versions, (world) => play(world, 0, 0));
    const fresh = await patch([versions[1]], (world) => play(world, left, top));
    expect(describeGame(loaded, after), `seed ${seed}`).toEqual(describeGame(fresh, after));
  }
});
