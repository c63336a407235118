import type { ComponentView } from '../../../ecs/views';
import type { EcsWorld } from '../../../ecs/world';
import { Orientation } from '../space/orientation';
import { Transform } from '../../core/transform/transform';

/** A transform's seven numbers, an orientation's four, the parent, and which of the two it has. */
const STRIDE = 13;

/** Notices which entities have moved. Systems write to columns freely, so only comparing can tell. */
export class MovementWatch {
  /** Counts the looks taken. */
  round = 0;
  private readonly seen: Int32Array;
  private readonly checkedAt: Float64Array;
  private readonly movedAt: Float64Array;
  /** As bits, in which NaN equals itself and -0 is not 0. */
  private readonly columns: Int32Array[];
  private readonly parents: Uint32Array;
  private readonly transforms: ComponentView;
  private readonly orientations: ComponentView;
  private readonly lineage: number[] = [];

  constructor(world: EcsWorld) {
    const { capacity } = world;
    this.seen = new Int32Array((capacity + 1) * STRIDE);
    this.checkedAt = new Float64Array(capacity + 1);
    this.movedAt = new Float64Array(capacity + 1);
    this.parents = world.hierarchy.parent;
    this.transforms = world.table(Transform);
    this.orientations = world.table(Orientation);
    const columns = [...this.transforms.columns, ...this.orientations.columns] as Float32Array[];
    this.columns = columns.map(
      ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length),
    );
  }

  /** The last round in which an entity or one of its ancestors was found changed. */
  lastMoved(entity: number): number {
    const { checkedAt, movedAt, parents, lineage, round } = this;
    let depth = 0;
    for (let member = entity; member && checkedAt[member] !== round; member = parents[member]) {
      lineage[depth++] = member;
    }
    while (depth) {
      const member = lineage[--depth];
      checkedAt[member] = round;
      if (this.hasChanged(member)) movedAt[member] = round;
      else if (movedAt[parents[member]] > movedAt[member]) movedAt[member] = movedAt[parents[member]];
    }
    return movedAt[entity];
  }

  private hasChanged(entity: number): boolean {
    const { seen, columns } = this;
    const at = entity * STRIDE;
    const isTurned = this.orientations.has(entity);
    const has = (this.transforms.has(entity) ? 1 : 0) | (isTurned ? 2 : 0);
    let difference = (seen[at + 11] ^ this.parents[entity]) | (seen[at + 12] ^ has);
    for (let i = isTurned ? 10 : 6; i >= 0; i--) difference |= seen[at + i] ^ columns[i][entity];
    if (!difference) return false;
    for (let i = 0; i < columns.length; i++) seen[at + i] = columns[i][entity];
    seen[at + 11] = this.parents[entity];
    seen[at + 12] = has;
    return true;
  }
}
