// Small LDtk projects, with only the keys that matter.

/** Sixteen tiles of 16×16, if `tiles.png` is 64×64. */
export const tilesetDef = (more = {}) => ({
  uid: 1,
  identifier: 'Set',
  relPath: 'tiles.png',
  tileGridSize: 16,
  ...more,
});

/** `pattern` has a digit for a value, `!` for anything but 1, and a dot for what does not matter. */
export const rule = (uid, pattern, tile, more = {}) => ({
  ...{ uid, size: Math.sqrt(pattern.length), tileRectsIds: [[tile]] },
  pattern: [...pattern].map((cell) => (cell === '!' ? -1 : Number(cell) || 0)),
  ...more,
});

export const VALUES = [
  { value: 1, identifier: 'wall', color: '#FF0000' },
  { value: 2, identifier: 'water', color: '#0000FF', groupUid: 1 },
];

/** Each layer carries its definition as `def`, which `project` gathers. */
function layer(type, name, uid, [columns, rows], { def, ...more }) {
  const size = more.__gridSize ?? 16;
  return {
    ...{
      __type: type,
      __identifier: name,
      layerDefUid: uid,
      __cWid: columns,
      __cHei: rows,
      __gridSize: size,
    },
    def: { uid, identifier: more.__identifier ?? name, gridSize: size, ...def },
    ...more,
  };
}

/** Rows of digits, with a dot for an empty cell. */
export const intGrid = (rows, { def, ...more } = {}) =>
  layer('IntGrid', 'Walls', more.layerDefUid ?? 10, [rows[0].length, rows.length], {
    intGridCsv: [...rows.join('')].map((cell) => Number(cell) || 0),
    def: { intGridValues: VALUES, intGridValuesGroups: [{ uid: 1, identifier: 'liquids' }], ...def },
    ...more,
  });

export const tile = (t, x, y, more = {}) => ({ t, px: [x, y], f: 0, ...more });
export const tiles = (gridTiles, more = {}) =>
  layer('Tiles', 'Floor', 11, [4, 4], { __tilesetDefUid: 1, gridTiles, ...more });
export const autoLayer = (autoLayerTiles, more = {}) =>
  layer('AutoLayer', 'Shade', 12, [4, 4], { __tilesetDefUid: 1, autoLayerTiles, ...more });
export const entities = (entityInstances, more = {}) =>
  layer('Entities', 'Things', 13, [4, 4], { entityInstances, ...more });

export const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });

export const entity = (name, iid, x, y, more = {}) => ({
  ...{ __identifier: name, iid, defUid: 20, px: [x, y], __pivot: [0, 0], width: 16, height: 16 },
  ...more,
});

/** The layers go from the top down, as in LDtk. */
export const level = (identifier, layerInstances, more = {}) => ({
  ...{ identifier, iid: `iid of ${identifier}`, pxWid: 64, pxHei: 64, worldX: 0, worldY: 0, layerInstances },
  ...more,
});

export function project(levels, { defs, ...more } = {}) {
  const all = [...levels, ...(more.worlds ?? []).flatMap((world) => world.levels)];
  const layers = all.flatMap(({ layerInstances }) => layerInstances ?? []).map(({ def }) => def);
  return {
    ...{ jsonVersion: '1.5.3', worldLayout: 'Free', levels },
    defs: { layers, tilesets: [tilesetDef()], entities: [{ uid: 20 }], ...defs },
    ...more,
  };
}

/** A wall with nothing above it is tile 1, and any other is tile 0. */
export const WALL_RULES = {
  autoRuleGroups: [{ uid: 30, rules: [rule(31, '.!..1....', 1), rule(32, '1', 0)] }],
};

export function twoRooms() {
  const walls = () =>
    intGrid(['....', '....', '1...', '....'], {
      ...{ __tilesetDefUid: 1, def: WALL_RULES, autoLayerTiles: [tile(1, 0, 32, { d: [31, 8] })] },
    });
  const door = entity('Door', 'door', 48, 0, {
    fieldInstances: [field('to', 'EntityRef', { entityIid: 'gold' })],
  });
  return project([
    level('Hall', [entities([entity('Coin', 'copper', 16, 0), door]), walls()]),
    level('Vault', [entities([entity('Coin', 'gold', 32, 16)]), walls()], { worldX: 64, worldY: 16 }),
  ]);
}
