// Runs a layer's rules as the editor does, for the cells around those that the game has changed.
import type { Fields } from '../files/fields';
import { type Changes, chunkKey, indexInChunk } from '../tiled/chunks';
import type { Stamp } from '../tiled/layer-art';
import { type CellArea, FLIP_X, FLIP_Y, type LayerData } from '../tiled/map-data';
import type { Rule } from './read-rules';
import type { Tileset } from './tilesets';

/** In a pattern: any value at all. */
const ANYTHING = 1_000_001;
/** In a pattern, a group of values is its uid plus one, times this. */
const GROUP_STEP = 1000;

export interface TilerSettings {
  readonly tileset: Tileset;
  readonly size: number;
  readonly area: CellArea;
  readonly seed: number;
  /** The IntGrid layer that the patterns look at, and its definition. */
  readonly source: LayerData;
  readonly values: Fields;
}

/** From LDtk's two bits. */
export const flipBits = (flips: number): number => (flips & 1 ? FLIP_X : 0) | (flips & 2 ? FLIP_Y : 0);

/** From 0 to below `count`. The products lose bits in 64-bit floats, just as they do in the editor. */
function randomAt(seed: number, column: number, row: number, count: number): number {
  const mixed = seed + column * 374761393 + row * 668265263;
  const spread = (mixed ^ (mixed >> 13)) * 1274126177;
  return (spread ^ (spread >> 16)) % count;
}

export class AutoTiler {
  /** The most cells between one that changes and one whose tiles may then change. */
  readonly radius: number;
  /** The farthest that a rule may put a tile from its cell, in pixels. */
  readonly reach: number;
  /** The place of each rule in the order of drawing, by uid. The first rule lies on top. */
  private readonly ranks: Map<number, number>;
  private readonly groups: Map<number, number>;

  constructor(
    private readonly rules: readonly Rule[],
    private readonly settings: TilerSettings,
  ) {
    this.ranks = new Map(rules.map(({ uid }, i) => [uid, rules.length - i]));
    this.groups = new Map(
      settings.values.list('intGridValues').map((v) => [v.integer('value'), v.integer('groupUid', 0)]),
    );
    this.radius = rules.reduce((most, { radius }) => Math.max(most, radius), 0);
    this.reach = rules.reduce((most, rule) => Math.max(most, this.reachOf(rule)), 0);
  }

  /** Where a rule's tile for a cell comes in the order of drawing; undefined for a rule that is not one of these. */
  orderOf(rule: number, column: number, row: number): number | undefined {
    const { columns, rows } = this.settings.area;
    const rank = this.ranks.get(rule);
    return rank && (rank * rows + row) * columns + column;
  }

  /** The tiles of one cell. The editor's noise is not known here, so a rule with noise holds only where it is `inFile`. */
  tilesAt(column: number, row: number, changes: Changes, inFile: readonly Stamp[]): Stamp[] {
    const { opaque, data } = this.settings.tileset;
    const stamps: Stamp[] = [];
    for (const rule of this.rules) {
      if (!this.isTriedAt(rule, column, row)) continue;
      if (rule.usesNoise && !inFile.some((stamp) => stamp.rule === rule.uid)) continue;
      const matches = rule.flips.filter((flips) => this.matches(rule, column, row, flips, changes));
      if (!matches.length) continue;
      const made = matches
        .slice(0, rule.breaks ? 1 : 4)
        .flatMap((flips) => this.place(rule, column, row, flips));
      stamps.push(...made);
      const isMoved = [...rule.shift, ...rule.leastJitter, ...rule.mostJitter].some(Boolean);
      const hides = ({ gid }: Stamp): boolean => opaque[(gid & ~flipBits(3)) - data.firstGid] === '1';
      if (rule.breaks || (!isMoved && rule.alpha === 1 && made.some(hides))) break;
    }
    return stamps;
  }

  private isTriedAt(
    { uid, choices, chance, checker, modulo, start }: Rule,
    column: number,
    row: number,
  ): boolean {
    const x = checker === 'horizontal' ? column + (Math.trunc(row / modulo[1]) % 2) : column - start[0];
    const y = checker === 'vertical' ? row + (Math.trunc(column / modulo[0]) % 2) : row - start[1];
    if (!choices.length || x % modulo[0] || y % modulo[1]) return false;
    return chance >= 1 || randomAt(this.settings.seed + uid, column, row, 100) < chance * 100;
  }

  private matches(
    { tests, outside }: Rule,
    column: number,
    row: number,
    flips: number,
    changes: Changes,
  ): boolean {
    const { chunks, own } = this.settings.source;
    return tests.every(({ x, y, value }) => {
      const [atColumn, atRow] = [column + (flips & 1 ? -x : x), row + (flips & 2 ? -y : y)];
      const isInside = atColumn >= 0 && atRow >= 0 && atColumn < own!.area.columns && atRow < own!.area.rows;
      const [key, index] = [chunkKey(atColumn, atRow), indexInChunk(atColumn, atRow)];
      const found = isInside ? (changes.get(key)?.get(index) ?? chunks.get(key)?.[index] ?? 0) : outside;
      if (found === undefined) return false;
      const wanted = Math.abs(value);
      const isThere =
        wanted === ANYTHING
          ? found !== 0
          : wanted >= GROUP_STEP
            ? this.groups.get(found) === Math.trunc(wanted / GROUP_STEP) - 1
            : found === wanted;
      return isThere === value > 0;
    });
  }

  private place(rule: Rule, column: number, row: number, flips: number): Stamp[] {
    const { tileset, size } = this.settings;
    const seed = this.settings.seed + rule.uid;
    const ids = rule.choices[randomAt(seed + flips, column, row, rule.choices.length)];
    const offsets = this.stampOffsets(rule, ids);
    const [shiftX, shiftY] = [0, 1].map((axis) => {
      const [least, most] = [rule.leastJitter[axis], rule.mostJitter[axis]];
      const jitter =
        least || most ? randomAt(seed + (axis ? 1 : flips), column, row, most - least + 1) + least : 0;
      return rule.shift[axis] + (jitter || 0);
    });
    return ids.map((id, i) => ({
      x: column * size + (offsets[i][0] + shiftX) * (flips & 1 ? -1 : 1),
      y: 0 - (row * size + (offsets[i][1] + shiftY) * (flips & 2 ? -1 : 1)),
      gid: (tileset.data.firstGid + id) | flipBits(flips),
      alpha: Math.round(rule.alpha * 255),
      order: this.orderOf(rule.uid, column, row)!,
      column,
      row,
      rule: rule.uid,
    }));
  }

  /** Pixels from the cell to each tile of a stamp, which keeps the shape that it has in the tileset. */
  private stampOffsets({ pivot }: Rule, ids: readonly number[]): number[][] {
    const { tileset, size } = this.settings;
    const places = ids.map((id) => [id % tileset.columns, Math.floor(id / tileset.columns)]);
    const origin = [0, 1].map((axis) => {
      const along = places.map((place) => place[axis]);
      return Math.min(...along) + pivot[axis] * (Math.max(...along) - Math.min(...along));
    });
    return places.map((place) => place.map((at, axis) => Math.trunc((at - origin[axis]) * size)));
  }

  private reachOf(rule: Rule): number {
    const longest = (values: readonly number[]): number =>
      values.reduce((most, v) => Math.max(most, Math.abs(v)), 0);
    const stamps = rule.choices.map((ids) =>
      ids.length > 1 ? longest(this.stampOffsets(rule, ids).flat()) : 0,
    );
    return longest(stamps) + longest(rule.shift) + longest([...rule.leastJitter, ...rule.mostJitter]);
  }
}
