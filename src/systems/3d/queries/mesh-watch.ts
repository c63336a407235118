import type { Entity } from '../../../ecs/entity';
import { TableWatch } from '../../../ecs/table-watch';
import type { EcsWorld } from '../../../ecs/world';
import { HierarchyWalk } from '../../core/transform/hierarchy-walk';
import { Transform } from '../../core/transform/transform';
import { DynamicGeometry, Mesh, ModelPart, Skin } from '../meshes/mesh';
import { Orientation } from '../space/orientation';

/** Notices which meshes have moved or been given another geometry, even by a direct write to a column. */
export class MeshWatch {
  /** Counts the looks taken. */
  round = 0;
  /** By entity, the last round in which it or one of its ancestors was found changed. */
  readonly changedAt: Float64Array;
  private readonly walk: HierarchyWalk;
  private readonly watches: TableWatch[];
  /** The meshes and their ancestors, each after its parent. */
  private readonly entities: Entity[] = [];
  /** By entity: its parent, and one bit for each watched component that it has. */
  private readonly seenParent: Uint32Array;
  private readonly seenComponents: Uint8Array;
  private version = -1;
  /** Each table's count of writes when it was last compared. */
  private readonly writes: number[] = [];
  private hasChanged = false;

  constructor(private readonly world: EcsWorld) {
    const length = world.capacity + 1;
    this.changedAt = new Float64Array(length);
    this.walk = new HierarchyWalk(world);
    this.seenParent = new Uint32Array(length);
    this.seenComponents = new Uint8Array(length);
    this.watches = [
      new TableWatch(world.table(Transform)),
      new TableWatch(world.table(Orientation)),
      new TableWatch(world.table(Mesh), ['geometry']),
      new TableWatch(world.table(ModelPart)),
      new TableWatch(world.table(Skin), []),
      new TableWatch(world.table(DynamicGeometry), []),
    ];
  }

  /** Brings `changedAt` up to date. Returns false if nothing has changed since the last look. */
  look(): boolean {
    const { entities, changedAt, watches, writes } = this;
    const { parent } = this.world.hierarchy;
    this.round++;
    const hasNewMembers = (this.hasChanged = this.followMembers());
    for (let i = 0; i < watches.length; i++) {
      const { table } = watches[i];
      if (hasNewMembers || table.isExposed || table.writes !== writes[i]) watches[i].compare(this.noteChange);
      writes[i] = table.writes;
    }
    if (!this.hasChanged) return false;
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      if (changedAt[parent[e]] > changedAt[e]) changedAt[e] = changedAt[parent[e]];
    }
    return true;
  }

  private readonly noteChange = (entity: Entity): void => {
    this.changedAt[entity] = this.round;
    this.hasChanged = true;
  };

  /** Lists the entities anew, if components have changed hands or parents have changed. */
  private followMembers(): boolean {
    const { world, watches, walk } = this;
    // Each of these only ever rises.
    let version = world.restores + world.hierarchy.version;
    for (const { table } of watches) version += table.version;
    if (version === this.version) return false;
    this.version = version;
    for (const watch of watches) watch.clear();
    walk.forget();
    const meshes = world.query(Mesh);
    let count = 0;
    for (let i = 0; i < meshes.length; i++) {
      for (let e = walk.to(meshes[i]); e; e = walk.next()) this.add((this.entities[count++] = e));
    }
    this.entities.length = count;
    return true;
  }

  private add(e: Entity): void {
    const { watches, seenParent, seenComponents } = this;
    const parent = this.world.hierarchy.parent[e];
    let components = 0;
    for (let i = 0; i < watches.length; i++) {
      if (!watches[i].table.count || !watches[i].table.has(e)) continue;
      watches[i].add(e);
      components |= 1 << i;
    }
    if (seenComponents[e] !== components || seenParent[e] !== parent) this.noteChange(e);
    seenComponents[e] = components;
    seenParent[e] = parent;
  }
}
