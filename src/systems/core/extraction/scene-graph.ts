import { peekColumns } from '../../../ecs/borrow';
import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { Child } from '../../../ecs/hierarchy';
import { staggered } from '../../../ecs/stagger';
import type { ComponentView } from '../../../ecs/views';
import { DEFAULT_LAYER, Floating, Layer, SortGroup, Visibility, layerIndex } from '../transform/appearance';
import { HierarchyWalk } from '../transform/hierarchy-walk';
import {
  IDENTITY_POSE,
  POSE_KEYS,
  type PoseColumns,
  Transform,
  applyParent,
  createPose,
  readPose,
  writePose,
} from '../transform/transform';
import type { World } from '../world';

function createColumns(length: number): PoseColumns {
  return Object.fromEntries(POSE_KEYS.map((key) => [key, staggered(Float32Array, length)])) as PoseColumns;
}

/** From the columns of `Visibility`. What is not a number hides. */
export function ownOpacity(visible: Uint8Array, opacity: Float32Array, e: number): number {
  return visible[e] && opacity[e] > 0 ? Math.min(opacity[e], 1) : 0;
}

/** The scene graph's half for things that turn in space, which only a 3D game has. */
export interface Rotations {
  /** 1 where an entity is turned out of its plane. */
  readonly turned: Uint8Array;
  /** World quaternions, four numbers to an entity. */
  readonly current: Float32Array;
  /** Whether `update` has made groups that no `SortGroup` asks for, as it does for billboards. */
  readonly hasGroups: boolean;
  /** How the nearest billboard at or above an entity turns, if there is one. */
  facingOf(entity: number): 'camera' | 'upright' | undefined;
  /** Follows the flat poses, and corrects those of entities that are turned. */
  update(): void;
  /** Writes the quaternions for the scene's camera into four words of a quad's record. */
  pack(entity: number, words: Uint32Array, at: number): void;
}

/** Some of the world's entities. */
export interface Subset {
  /** Rises when they change. */
  readonly version: number;
  readonly entities: readonly Entity[];
  /** Those that have both components. */
  query(component: AnyComponent, other: AnyComponent): readonly Entity[];
  /** Copies their own poses, opacities, layers and groups into the graph, and returns those with a parent, after it. */
  readInto(graph: SceneGraph): readonly Entity[];
}

/** What each entity looks like once its ancestors are taken into account. Derived, so not state. */
export class SceneGraph {
  /** World poses at the last extracted tick, and at the one extracted before it. */
  current: PoseColumns;
  previous: PoseColumns;
  /** 0 where hidden. */
  readonly opacity: Float32Array;
  readonly layer: Uint8Array;
  /** The outermost `SortGroup` at or above each entity, or 0. */
  readonly group: Uint32Array;
  /** For a descendant, its world z as if nothing were turned in space. */
  readonly flatZ: Float32Array;
  /** 1 where the previous pose is a copy of the current one: just spawned, or teleported. */
  readonly jumped: Uint8Array;
  /** Every entity that has a parent, after that parent. */
  readonly descendants: Entity[] = [];
  rotations: Rotations | undefined;

  /** Stands for each id's spawn order when it was last seen, and is 0 if it had no Transform then. */
  private readonly seenAs: Uint32Array;
  private readonly walk: HierarchyWalk;
  private transformVersion = -1;
  private hierarchyVersion = -1;
  private readonly parentPose = createPose();
  private readonly pose = createPose();

  constructor(private readonly world: World) {
    const length = world.capacity + 1;
    this.current = createColumns(length);
    this.previous = createColumns(length);
    this.opacity = staggered(Float32Array, length);
    this.layer = new Uint8Array(length);
    this.group = new Uint32Array(length);
    this.flatZ = new Float32Array(length);
    this.jumped = new Uint8Array(length);
    this.walk = new HierarchyWalk(world);
    this.seenAs = new Uint32Array(length);
  }

  /** Makes the current poses the previous ones. With `cut`, nothing glides from them. Those outside `only` must be still. */
  update(cut: boolean, only?: Subset): void {
    const end = this.world.entities.highest + 1;
    [this.previous, this.current] = [this.current, this.previous];
    this.orderDescendants();
    if (!only) this.readOwnValues(end);
    const descendants = only?.readInto(this) ?? this.descendants;
    this.markJumps(end, cut, only?.entities);
    const placed = this.world.table(Transform);
    const layered = this.world.table(Layer);
    for (let i = 0; i < descendants.length; i++) this.inherit(descendants[i], placed, layered);
    this.rotations?.update();
    const { jumped, current, previous, pose } = this;
    const count = only?.entities.length ?? end;
    for (let i = only ? 0 : jumped.subarray(0, end).indexOf(1); i >= 0 && i < count; i++) {
      const e = only ? only.entities[i] : i;
      if (jumped[e]) writePose(previous, e, readPose(current, e, pose));
    }
  }

  private readOwnValues(end: number): void {
    const { world } = this;
    const local = peekColumns(world, Transform);
    for (const key of POSE_KEYS) this.current[key].set(local[key].subarray(0, end));
    const { visible, opacity } = peekColumns(world, Visibility);
    this.opacity.fill(1, 0, end);
    const faded = world.query(Visibility);
    for (let i = 0; i < faded.length; i++) {
      const e = faded[i];
      this.opacity[e] = ownOpacity(visible, opacity, e);
    }
    const { name } = peekColumns(world, Layer);
    this.layer.fill(layerIndex(world.layers, DEFAULT_LAYER), 0, end);
    const placed = world.query(Layer);
    for (let i = 0; i < placed.length; i++) this.layer[placed[i]] = name[placed[i]];
    this.group.fill(0, 0, end);
    const groups = world.query(SortGroup);
    for (let i = 0; i < groups.length; i++) this.group[groups[i]] = groups[i];
  }

  private markJumps(end: number, cut: boolean, only?: readonly Entity[]): void {
    const { world, jumped, seenAs } = this;
    jumped.fill(cut ? 1 : 0, 0, end);
    for (const entity of world.outbox.teleported) jumped[entity] = 1;
    world.outbox.teleported.clear();

    const placed = world.table(Transform);
    if (placed.version === this.transformVersion && !cut) return;
    this.transformVersion = placed.version;
    const { spawnOrder } = world.entities;
    for (let i = 0, count = only?.length ?? end; i < count; i++) {
      const e = only ? only[i] : i;
      const now = placed.has(e) ? (spawnOrder[e] + 1) >>> 0 || 1 : 0;
      if (now && now !== seenAs[e]) jumped[e] = 1;
      seenAs[e] = now;
    }
  }

  private orderDescendants(): void {
    const { hierarchy } = this.world;
    if (hierarchy.version === this.hierarchyVersion) return;
    this.hierarchyVersion = hierarchy.version;
    const { descendants } = this;
    const walk = this.walk.forget();
    const children = this.world.query(Child);
    let count = 0;
    for (let i = 0; i < children.length; i++) {
      for (let e = walk.to(children[i]); e; e = walk.next())
        if (hierarchy.parent[e]) descendants[count++] = e;
    }
    descendants.length = count;
  }

  private inherit(entity: Entity, placed: ComponentView, layered: ComponentView): void {
    const { world, current, pose, parentPose } = this;
    const parent = world.hierarchy.parent[entity] as Entity;
    // A member without a Transform passes its parent's pose on as it is.
    const parentHasPose = placed.has(parent) || world.has(parent, Child);
    const above = parentHasPose ? readPose(current, parent, parentPose) : IDENTITY_POSE;
    if (placed.has(entity)) {
      applyParent(above, readPose(current, entity, pose));
      writePose(current, entity, pose);
    } else writePose(current, entity, above);

    this.flatZ[entity] = current.z[entity];
    this.opacity[entity] *= this.opacity[parent];
    this.jumped[entity] |= this.jumped[parent];
    if (this.group[parent] && !world.has(entity, Floating)) this.group[entity] = this.group[parent];
    if (!layered.has(entity)) this.layer[entity] = this.layer[parent];
  }
}
