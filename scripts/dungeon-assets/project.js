// The rooms as an LDtk 1.5 project, with all that the editor needs to open it.
import { createHash } from 'node:crypto';
import { chance } from '../platformer-assets/picture.js';
import { GROUND, ROOMS, THINGS } from './rooms.js';
import { COLUMNS, ROWS, RULES, TILES, holds } from './tiles.js';

const [GRID, WIDTH, HEIGHT] = [16, 20, 14];
const [TILESET, THING_LAYER, GROUND_LAYER, RULE_GROUP, FIRST_RULE, FIRST_ENTITY, FIRST_FIELD, FIRST_LEVEL] = [
  1, 2, 3, 4, 100, 200, 300, 400,
];
const KINDS = [...new Set(Object.values(THINGS).map(([kind]) => kind))];
const DARK = '#15121F';

/** The same for the same words, so that saves outlast a new run of this script. */
const iid = (...words) =>
  createHash('md5')
    .update(words.join())
    .digest('hex')
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const all = (value, keys) => Object.fromEntries(keys.split(' ').map((key) => [key, value]));
const widthOf = (kind) => (['Door', 'Hearth', 'King'].includes(kind) ? 2 * GRID : GRID);

function ruleDefinition({ tests, pictures, breaks }, index) {
  const pattern = Array(9).fill(0);
  for (const [x, y, value] of tests) pattern[(y + 1) * 3 + x + 1] = value;
  return {
    uid: FIRST_RULE + index,
    active: true,
    size: 3,
    pattern,
    breakOnMatch: breaks,
    outOfBoundsValue: null,
    tileRectsIds: pictures.map((picture) => [TILES.indexOf(picture)]),
    checker: 'None',
    tileMode: 'Single',
    perlinScale: 0.2,
    perlinOctaves: 2,
    ...all(1, 'alpha chance xModulo yModulo'),
    ...all(false, 'flipX flipY invalidated perlinActive'),
    ...all(0, 'xOffset yOffset pivotX pivotY perlinSeed tileXOffset tileYOffset'),
    ...all(0, 'tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax'),
  };
}

const layerDefinition = (identifier, type, uid, more) => ({
  __type: type,
  identifier,
  type,
  uid,
  gridSize: GRID,
  displayOpacity: 1,
  inactiveOpacity: 0.6,
  ...all(
    0,
    'parallaxFactorX parallaxFactorY pxOffsetX pxOffsetY guideGridWid guideGridHei tilePivotX tilePivotY',
  ),
  ...all(true, 'parallaxScaling canSelectWhenInactive renderInWorldView'),
  ...all(false, 'hideFieldsWhenInactive hideInList useAsyncRender'),
  ...all([], 'intGridValues intGridValuesGroups autoRuleGroups excludedTags requiredTags uiFilterTags'),
  ...more,
});

const itemField = (uid) => ({
  __type: 'String',
  identifier: 'item',
  type: 'F_String',
  uid,
  allowedRefs: 'Any',
  allowedRefTags: [],
  editorDisplayMode: 'ValueOnly',
  editorDisplayPos: 'Above',
  editorDisplayScale: 1,
  editorLinkStyle: 'StraightArrow',
  ...all(true, 'canBeNull editorShowInWorld editorCutLongValues'),
  ...all(
    false,
    'isArray allowOutOfLevelRef autoChainRef editorAlwaysShow exportToToc searchable symmetricalRef useForSmartColor',
  ),
});

const entityDefinition = (identifier, index) => ({
  identifier,
  uid: FIRST_ENTITY + index,
  width: widthOf(identifier),
  height: GRID,
  color: '#FFAB40',
  renderMode: 'Rectangle',
  tileRenderMode: 'FitInside',
  limitBehavior: 'MoveLastOne',
  limitScope: 'PerLevel',
  fieldDefs: ['Door', 'Chest'].includes(identifier) ? [itemField(FIRST_FIELD + index)] : [],
  fillOpacity: 0.3,
  lineOpacity: 1,
  tileOpacity: 1,
  showName: true,
  ...all(0, 'pivotX pivotY maxCount'),
  ...all([], 'tags nineSliceBorders'),
  ...all(false, 'allowOutOfBounds exportToToc hollow keepAspectRatio resizableX resizableY'),
});

function entityInstance(room, x, y, [kind, fields = {}]) {
  const index = KINDS.indexOf(kind);
  return {
    __identifier: kind,
    __grid: [x, y],
    __pivot: [0, 0],
    __tags: [],
    __smartColor: '#FFAB40',
    iid: iid(room.name, kind, x, y),
    defUid: FIRST_ENTITY + index,
    px: [x * GRID, y * GRID],
    width: widthOf(kind),
    height: GRID,
    fieldInstances: Object.entries(fields).map(([name, value]) => ({
      __identifier: name,
      __type: 'String',
      __value: value,
      defUid: FIRST_FIELD + index,
      realEditorValues: value ? [{ id: 'V_String', params: [value] }] : [],
    })),
  };
}

function valueAt({ rows }, x, y) {
  let letter = rows[y]?.[x];
  if (letter === undefined) return undefined;
  if ('TB'.includes(letter)) letter = '#';
  else if (!GROUND[letter]) letter = rows[y][x + 1] === '=' && letter !== 'C' ? '=' : '.';
  return Object.keys(GROUND).indexOf(letter) + 1;
}

/** In the order of drawing, which is the last rule first. */
function autoTiles(room, cells) {
  const byRule = RULES.map(() => []);
  cells.forEach(([x, y], cell) => {
    for (const [index, { tests, pictures, breaks }] of RULES.entries()) {
      if (!tests.every(([dx, dy, wanted]) => holds(wanted, valueAt(room, x + dx, y + dy)))) continue;
      const t = TILES.indexOf(
        pictures[Math.floor(chance(x + room.column * WIDTH, y + room.row * HEIGHT) * pictures.length)],
      );
      const src = [(t % COLUMNS) * GRID, Math.floor(t / COLUMNS) * GRID];
      byRule[index].push({ px: [x * GRID, y * GRID], src, f: 0, t, d: [FIRST_RULE + index, cell], a: 1 });
      if (breaks) break;
    }
  });
  return byRule.reverse().flat();
}

function level(room, index) {
  const { name, column, row, rows } = room;
  if (rows.length !== HEIGHT || rows.some(({ length }) => length !== WIDTH))
    throw new Error(`The room ${name} is not ${WIDTH}×${HEIGHT} cells.`);
  const cells = rows.flatMap((line, y) => [...line].map((_, x) => [x, y]));
  const layer = (identifier, type, layerDefUid, more) => ({
    __identifier: identifier,
    __type: type,
    __cWid: WIDTH,
    __cHei: HEIGHT,
    __gridSize: GRID,
    __opacity: 1,
    iid: iid(name, identifier),
    levelId: FIRST_LEVEL + index,
    layerDefUid,
    visible: true,
    seed: index,
    ...all(0, '__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY'),
    ...all([], 'optionalRules intGridCsv autoLayerTiles gridTiles entityInstances'),
    ...more,
  });
  return {
    identifier: name,
    iid: iid(name),
    uid: FIRST_LEVEL + index,
    worldX: column * WIDTH * GRID,
    worldY: row * HEIGHT * GRID,
    worldDepth: 0,
    pxWid: WIDTH * GRID,
    pxHei: HEIGHT * GRID,
    __bgColor: DARK,
    __smartColor: '#968BA3',
    bgPivotX: 0.5,
    bgPivotY: 0.5,
    useAutoIdentifier: false,
    fieldInstances: [],
    __neighbours: ROOMS.flatMap((other) => {
      const dir = { '0,-1': 'n', '0,1': 's', '-1,0': 'w', '1,0': 'e' }[
        [other.column - column, other.row - row]
      ];
      return dir ? { levelIid: iid(other.name), dir } : [];
    }),
    layerInstances: [
      layer('Things', 'Entities', THING_LAYER, {
        entityInstances: cells.flatMap(([x, y]) =>
          THINGS[rows[y][x]] ? entityInstance(room, x, y, THINGS[rows[y][x]]) : [],
        ),
      }),
      layer('Ground', 'IntGrid', GROUND_LAYER, {
        __tilesetDefUid: TILESET,
        __tilesetRelPath: 'tiles.png',
        intGridCsv: cells.map(([x, y]) => valueAt(room, x, y)),
        autoLayerTiles: autoTiles(room, cells),
      }),
    ],
  };
}

export const project = () => ({
  __header__: { fileType: 'LDtk Project JSON', app: 'LDtk', appVersion: '1.5.3', url: 'https://ldtk.io' },
  iid: iid('project'),
  dummyWorldIid: iid('world'),
  jsonVersion: '1.5.3',
  appBuildId: 473703,
  nextUid: 500,
  identifierStyle: 'Capitalize',
  imageExportMode: 'None',
  levelNamePattern: 'Level_%idx',
  backupLimit: 10,
  worldLayout: 'GridVania',
  bgColor: DARK,
  defaultLevelBgColor: DARK,
  ...all(WIDTH * GRID, 'worldGridWidth defaultLevelWidth'),
  ...all(HEIGHT * GRID, 'worldGridHeight defaultLevelHeight'),
  ...all(GRID, 'defaultGridSize defaultEntityWidth defaultEntityHeight'),
  ...all(0, 'defaultPivotX defaultPivotY'),
  ...all(false, 'externalLevels backupOnSave exportLevelBg exportTiled minifyJson simplifiedExport'),
  ...all([], 'toc worlds customCommands flags'),
  defs: {
    layers: [
      layerDefinition('Things', 'Entities', THING_LAYER),
      layerDefinition('Ground', 'IntGrid', GROUND_LAYER, {
        tilesetDefUid: TILESET,
        intGridValues: Object.values(GROUND).map((identifier, i) => ({
          value: i + 1,
          identifier,
          color: [DARK, '#686579', '#27537D', '#862C3F'][i],
          groupUid: 0,
        })),
        autoRuleGroups: [
          {
            uid: RULE_GROUP,
            name: 'Stone',
            active: true,
            isOptional: false,
            usesWizard: false,
            biomeRequirementMode: 0,
            requiredBiomeValues: [],
            rules: RULES.map(ruleDefinition),
          },
        ],
      }),
    ],
    entities: KINDS.map(entityDefinition),
    tilesets: [
      {
        identifier: 'Stone',
        uid: TILESET,
        relPath: 'tiles.png',
        tileGridSize: GRID,
        spacing: 0,
        padding: 0,
        __cWid: COLUMNS,
        __cHei: ROWS,
        pxWid: COLUMNS * GRID,
        pxHei: ROWS * GRID,
        ...all([], 'tags enumTags customData savedSelections'),
      },
    ],
    ...all([], 'enums externalEnums levelFields'),
  },
  levels: ROOMS.map(level),
});
