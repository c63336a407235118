import type { ComponentView } from '../../../ecs/views';
import type { Entity } from '../../../ecs/entity';
import type { FieldColumn } from '../../../ecs/fields';
import type { World } from '../../core/world';
import { affectsPicture } from './rules';
import type { StaticCache } from './static-cache';

/** Seconds in which every entity is looked at once. It leaves a frame or two of half a second for the picture. */
const LAP = 0.4;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** Finds the cached entities that were changed through columns, of which the world hears nothing. */
export class Audit {
  private stores: ComponentView[] = [];
  /** Of each cached entity's values, in the order of that list: as they were cached, and as they are. */
  private expected = new Int32Array(0);
  private found = new Int32Array(0);
  private next = 0;

  constructor(
    private readonly world: World,
    private readonly cache: StaticCache,
  ) {}

  begin(): void {
    const { entities } = this.cache.cached;
    this.stores = this.world.tables.filter(
      (store) =>
        affectsPicture(store.definition) && store.count && entities.some((entity) => store.has(entity)),
    );
    this.found = new Int32Array(entities.length);
    this.hash(0, entities.length);
    this.expected = this.found.slice();
    this.next = 0;
  }

  /** Goes on by the share of a lap that these ticks make up. */
  check(ticks: number): void {
    const { entities } = this.cache.cached;
    const { expected, found } = this;
    const count = entities.length;
    const ticksPerLap = Math.max(1, Math.floor(LAP * this.world.tickRate));
    for (let left = Math.min(count, Math.ceil((count * ticks) / ticksPerLap)); left > 0;) {
      const from = this.next;
      const to = Math.min(from + left, count);
      this.hash(from, to);
      for (let i = from; i < to; i++) if (found[i] !== expected[i]) this.cache.markDirty(entities[i]);
      left -= to - from;
      this.next = to % count;
    }
  }

  private hash(from: number, to: number): void {
    const { entities } = this.cache.cached;
    this.found.fill(0, from, to);
    for (const { columns } of this.stores) {
      for (const column of columns) {
        if (column instanceof Float32Array) {
          mixWords(new Int32Array(column.buffer, column.byteOffset), entities, this.found, from, to);
        } else mixValues(column, entities, this.found, from, to);
      }
    }
  }
}

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Most columns are floats, and a loop that meets only one kind of array is several times faster. */
function mixWords(words: Int32Array, entities: Entity[], hashes: Int32Array, from: number, to: number): void {
  for (let i = from; i < to; i++) hashes[i] = mix(hashes[i], words[entities[i]]);
}

function mixValues(
  column: FieldColumn,
  entities: Entity[],
  hashes: Int32Array,
  from: number,
  to: number,
): void {
  for (let i = from; i < to; i++) hashes[i] = mixValue(hashes[i], column[entities[i]]);
}

/** `value` is a number, or a polygon's points. */
function mixValue(hash: number, value: unknown): number {
  if (Array.isArray(value)) return value.reduce(mixValue, hash);
  float[0] = value as number;
  return mix(mix(hash, value as number), floatBits[0]);
}
