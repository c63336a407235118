import { peekColumns } from '../../../ecs/borrow';
import type { EcsWorld } from '../../../ecs/world';
import { HierarchyWalk } from './hierarchy-walk';
import {
  IDENTITY_POSE,
  POSE_KEYS,
  type Pose,
  Transform,
  applyParent,
  copyPose,
  createPose,
  readPose,
  writePose,
} from './transform';

/** Finds the world poses of many entities, working out each ancestor's only once. */
export class PoseResolver {
  private readonly local;
  private readonly transforms;
  private readonly parent: Uint32Array;
  private readonly walk: HierarchyWalk;
  /** For each ancestor that was visited: the nearest entity at or above it with a `Transform`, and that one's pose. */
  private readonly posed: Uint32Array;
  private readonly known: Record<keyof Pose, Float64Array>;
  private readonly above = createPose();

  /** `adjust` may change the local pose of each entity before it is used. */
  constructor(
    world: EcsWorld,
    private readonly adjust?: (entity: number, local: Pose) => void,
  ) {
    const length = world.capacity + 1;
    this.local = { ...peekColumns(world, Transform) };
    this.transforms = world.table(Transform);
    this.parent = world.hierarchy.parent;
    this.walk = new HierarchyWalk(world);
    this.posed = new Uint32Array(length);
    const columns = POSE_KEYS.map((key) => [key, new Float64Array(length)]);
    this.known = Object.fromEntries(columns) as typeof this.known;
  }

  /** Call this whenever anything may have moved. */
  forget(): this {
    this.walk.forget();
    return this;
  }

  /** Ancestors without a `Transform` are passed over. With none at all, the pose is the identity. */
  resolve(entity: number, out: Pose): Pose {
    const { walk, parent, posed, known, transforms } = this;
    for (let e = walk.to(parent[entity]); e; e = walk.next()) {
      posed[e] = transforms.has(e) ? e : posed[parent[e]];
      if (posed[e] === e) writePose(known, e, this.compose(e, out));
    }
    if (transforms.has(entity)) return this.compose(entity, out);
    if (posed[parent[entity]]) return readPose(known, posed[parent[entity]], out);
    copyPose(IDENTITY_POSE, out);
    return out;
  }

  private compose(entity: number, out: Pose): Pose {
    const ancestor = this.posed[this.parent[entity]];
    readPose(this.local, entity, out);
    this.adjust?.(entity, out);
    if (ancestor) applyParent(readPose(this.known, ancestor, this.above), out);
    return out;
  }
}
