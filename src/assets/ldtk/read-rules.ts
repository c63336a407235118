import type { Vec2 } from '../../math/point';
import type { Fields } from '../files/fields';
import type { Budget } from '../tiled/limits';
import { integers, texts } from './values';

/** One of an auto-layer's rules. Each pair is for x and y. */
export interface Rule {
  readonly uid: number;
  readonly group: Fields;
  /** Cells from the pattern's middle to its edge. */
  readonly radius: number;
  /** What the pattern asks of each cell that it does not ignore. A negative value must not be there. */
  readonly tests: readonly { readonly x: number; readonly y: number; readonly value: number }[];
  /** What cells outside the level count as; without it, no pattern that tests one matches. */
  readonly outside?: number;
  /** The tiles of each choice. Several make a stamp. */
  readonly choices: readonly (readonly number[])[];
  readonly pivot: Readonly<Vec2>;
  readonly alpha: number;
  readonly chance: number;
  readonly usesNoise: boolean;
  readonly breaks: boolean;
  /** The flips that it is tried with: 1 for x, 2 for y. */
  readonly flips: readonly number[];
  readonly checker: 'none' | 'horizontal' | 'vertical';
  readonly modulo: Readonly<Vec2>;
  readonly start: Readonly<Vec2>;
  /** Pixels by which its tiles are moved, and the range of a random addition. */
  readonly shift: Readonly<Vec2>;
  readonly leastJitter: Readonly<Vec2>;
  readonly mostJitter: Readonly<Vec2>;
}

const MAX_PATTERN = 9;
/** In all the rules of a layer, any of which may go into one cell. */
const MAX_TILES = 20_000;
const LARGEST = 1e9;

/** The rules that are switched on in each layer's definition, by its uid, in the order in which they are tried. */
export function readRules(layers: ReadonlyMap<number, Fields>, budget: Budget): Map<number, Rule[]> {
  const rulesOf = (group: Fields): Rule[] => {
    budget.spend('auto-layer rules', group.array('rules').length, group);
    // An optional group is switched on by each level.
    if (!group.flag('active', true) && !group.flag('isOptional')) return [];
    return group.list('rules').flatMap((rule) => (rule.flag('active', true) ? readRule(rule, group) : []));
  };
  return new Map(
    Array.from(layers, ([uid, layer]) => {
      const rules = layer.list('autoRuleGroups').flatMap(rulesOf);
      if (countTiles(rules) > MAX_TILES)
        layer.fail(`the layer passes the limit of ${MAX_TILES} tiles in its rules`, 'Split it.');
      return [uid, rules];
    }),
  );
}

export const countTiles = (rules: readonly Rule[]): number =>
  rules.reduce((sum, { choices }) => choices.reduce((own, { length }) => own + length, sum), 0);

function readRule(rule: Fields, group: Fields): Rule {
  const size = rule.integer('size', undefined, 1, MAX_PATTERN);
  const pattern = integers(rule, 'pattern');
  if (size % 2 === 0 || pattern.length !== size * size)
    rule.fail('the pattern is not a square with an odd "size"');
  const radius = (size - 1) / 2;
  const pair = (key: string, fallback = 0, least = -LARGEST): Vec2 =>
    [key, key.replace(/^x/, 'y').replace('X', 'Y')].map((own) => rule.number(own, fallback, least)) as Vec2;
  const [flipX, flipY] = [rule.flag('flipX'), rule.flag('flipY')];
  return {
    uid: rule.integer('uid'),
    group,
    radius,
    tests: pattern.flatMap((value, i) =>
      value ? { x: (i % size) - radius, y: Math.floor(i / size) - radius, value } : [],
    ),
    outside: rule.has('outOfBoundsValue') ? rule.integer('outOfBoundsValue') : undefined,
    choices: readChoices(rule),
    pivot: ['pivotX', 'pivotY'].map((key) => rule.number(key, 0, 0, 1)) as Vec2,
    alpha: rule.number('alpha', 1, 0, 1),
    chance: rule.number('chance', 1),
    usesNoise: rule.flag('perlinActive'),
    breaks: rule.flag('breakOnMatch', true),
    flips: [0, 1, 2, 3].filter((flips) => (flipX || !(flips & 1)) && (flipY || !(flips & 2))),
    checker: rule.choice('checker', ['none', 'horizontal', 'vertical']),
    modulo: pair('xModulo', 1, 1),
    start: pair('xOffset'),
    shift: pair('tileXOffset'),
    leastJitter: pair('tileRandomXMin'),
    mostJitter: pair('tileRandomXMax'),
  };
}

function readChoices(rule: Fields): number[][] {
  // Before LDtk 1.5, a rule had one list: a single stamp, or tiles to choose from.
  const old = integers(rule, 'tileIds');
  const choices = rule.has('tileRectsIds')
    ? rule.array('tileRectsIds').map((ids) => integers(rule, 'tileRectsIds', ids))
    : rule.text('tileMode', '') === 'Stamp'
      ? [old]
      : old.map((id) => [id]);
  return choices.filter(({ length }) => length);
}

/** Those whose group is for this level: an optional one that it has switched on, or one for its biome. */
export function activeRules(
  rules: readonly Rule[],
  { layer, definition, level }: Readonly<Record<'layer' | 'definition' | 'level', Fields>>,
): Rule[] {
  const chosen = new Set(integers(layer, 'optionalRules'));
  const biomeField = level
    .list('fieldInstances')
    .find(({ raw }) => raw.defUid === (definition.raw.biomeFieldUid ?? NaN));
  const biomes = new Set([biomeField?.raw.__value].flat());
  const isOn = (group: Fields): boolean => {
    const required = biomeField && group.flag('active', true) ? texts(group, 'requiredBiomeValues') : [];
    // As in the editor, a biome that is asked for decides alone, whatever the level has switched on.
    if (!required.length) return !group.flag('isOptional') || chosen.has(group.integer('uid'));
    const met = required.filter((biome) => biomes.has(biome)).length;
    return group.integer('biomeRequirementMode', 0) ? met === required.length : met > 0;
  };
  const groups = new Set([...new Set(rules.map(({ group }) => group))].filter(isOn));
  return rules.filter(({ group }) => groups.has(group));
}
