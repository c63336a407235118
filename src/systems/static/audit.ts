import type { ComponentStore } from '../../ecs/component-store';
import type { World } from '../world';
import { affectsPicture } from './rules';
import type { Settlement } from './settlement';

const ENTITIES_PER_FRAME = 2048;

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

/** For development: goes round the settled entities, and tells of one that was changed behind the world's back. */
export class Audit {
  /** For each component, a hash of each settled entity's values. */
  private hashes = new Map<ComponentStore, Int32Array>();
  private readonly told = new Set<ComponentStore>();
  private next = 0;

  constructor(
    private readonly world: World,
    private readonly settlement: Settlement,
  ) {}

  begin(): void {
    const { entities } = this.settlement.settled;
    const stores = this.world.storage.components.filter(
      (store) =>
        affectsPicture(store.definition) && store.count && entities.some((entity) => store.has(entity)),
    );
    this.hashes = new Map(
      stores.map((store) => [store, Int32Array.from(entities, (entity) => hashRow(store, entity))]),
    );
  }

  check(): void {
    const { settled, isSettled } = this.settlement;
    const { entities } = settled;
    const from = this.next < entities.length ? this.next : 0;
    this.next = Math.min(from + ENTITIES_PER_FRAME, entities.length);
    for (const [store, hashes] of this.hashes) {
      for (let i = from; i < this.next && !this.told.has(store); i++) {
        if (!isSettled[entities[i]] || hashes[i] === hashRow(store, entities[i])) continue;
        this.told.add(store);
        console.warn(
          `The ${store.definition.name} of entity ${entities[i]} was changed in place, through columns, ` +
            'but the entity is Static, so the picture may not show it. Change it with world.set(), or remove its Static.',
        );
      }
    }
  }
}

function hashRow({ columns }: ComponentStore, entity: number): number {
  let hash = 0;
  for (let i = 0; i < columns.length; i++) hash = mix(hash, columns[i][entity]);
  return hash;
}

/** `value` is a number, or a polygon's points. */
function mix(hash: number, value: unknown): number {
  if (Array.isArray(value)) return value.reduce(mix, hash);
  number[0] = value as number;
  const mixed = Math.imul(Math.imul(hash ^ halves[0], 0x01000193) ^ halves[1], 0x01000193);
  return mixed ^ (mixed >>> 15);
}
