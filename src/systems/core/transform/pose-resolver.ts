import type { EcsWorld } from '../../../ecs/world';
import { type Pose, Transform, applyParent, copyPose, createPose, readPose, writePose } from './transform';

const KEYS = Object.keys(createPose()) as (keyof Pose)[];

/** Finds the world poses of many entities, working out each ancestor's only once. */
export class PoseResolver {
  private readonly local;
  private readonly transforms;
  private readonly parent: Uint32Array;
  private readonly known: Record<keyof Pose, Float64Array>;
  /** By entity, the round in which its pose was found. */
  private readonly knownIn: Float64Array;
  private round = 1;
  private readonly lineage: number[] = [];
  private readonly own = createPose();

  /** `adjust` may change the local pose of each entity before it is used. */
  constructor(
    world: EcsWorld,
    private readonly adjust?: (entity: number, local: Pose) => void,
  ) {
    const length = world.capacity + 1;
    this.local = { ...world.columns(Transform) };
    this.transforms = world.table(Transform);
    this.parent = world.hierarchy.parent;
    this.known = Object.fromEntries(KEYS.map((key) => [key, new Float64Array(length)])) as typeof this.known;
    this.knownIn = new Float64Array(length);
  }

  /** Call this whenever anything may have moved. */
  forget(): this {
    this.round++;
    return this;
  }

  /** Ancestors without a `Transform` are passed over. With none at all, the pose is the identity. */
  resolve(entity: number, out: Pose): Pose {
    const { lineage, knownIn, round, own } = this;
    let depth = 0;
    let top = entity;
    for (; top && knownIn[top] !== round; top = this.parent[top])
      if (this.transforms.has(top)) lineage[depth++] = top;
    if (top) readPose(this.known, top, out);
    else copyPose(IDENTITY, out);
    // From the root down, as the picture is composed: without shear, the order matters.
    for (let isRoot = !top; depth; isRoot = false) {
      const member = lineage[--depth];
      readPose(this.local, member, own);
      this.adjust?.(member, own);
      if (!isRoot) applyParent(out, own);
      copyPose(own, out);
      if (member === entity) continue;
      writePose(this.known, member, out);
      knownIn[member] = round;
    }
    return out;
  }
}

const IDENTITY = createPose();
