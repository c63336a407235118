import { quat, vec3 } from 'gl-matrix';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { ComponentView } from '../../../ecs/views';
import { type PoseColumns, Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import type { HandleMaps } from '../../physics/handle-maps';
import { Orientation } from '../space/orientation';
import {
  type Placement,
  composePlacement,
  createPlacement,
  localPlacement,
  readPlacement,
  worldPlacement,
} from '../space/placement';

/** The numbers in a noted pose: a position, then a rotation. */
export const POSE_LENGTH = 7;

/** Reads placements, by a short cut for the crowd of bodies that have no parent. */
export class Poses {
  /** The result of the last read. */
  readonly placement = createPlacement();
  private readonly transform: PoseColumns;
  private readonly turn: Record<'x' | 'y' | 'z' | 'w', Float32Array>;
  private readonly oriented: ComponentView;
  private readonly parents: Uint32Array;
  private readonly child = createPlacement();

  constructor(private readonly world: World) {
    this.transform = peekColumns(world, Transform);
    this.turn = peekColumns(world, Orientation);
    this.oriented = world.table(Orientation);
    this.parents = world.hierarchy.parent;
  }

  /** Whether its columns hold its pose in the world as it is. */
  isPlain(e: Entity): boolean {
    return !this.parents[e] && this.transform.angle[e] === 0 && this.oriented.has(e);
  }

  inWorld(e: Entity): Placement {
    const { placement, turn } = this;
    if (!this.isPlain(e)) return worldPlacement(this.world, e, placement);
    const { rotation } = readPlacement(this.transform, e, placement);
    rotation[0] = turn.x[e];
    rotation[1] = turn.y[e];
    rotation[2] = turn.z[e];
    rotation[3] = turn.w[e];
    return placement;
  }

  /** From its body's position, at the world's scale. It is along the body's axes, or for `upright` the world's. */
  onBody(e: Entity, body: Entity, upright: boolean): Placement {
    const { placement, child, world } = this;
    if (e === body) {
      vec3.zero(this.inWorld(e).position);
      if (!upright) quat.identity(placement.rotation);
      return placement;
    }
    composePlacement(this.onBody(world.parent(e)!, body, upright), localPlacement(world, e, child));
    vec3.copy(placement.position, child.position);
    quat.copy(placement.rotation, child.rotation);
    vec3.copy(placement.scale, child.scale);
    return placement;
  }

  /** The sum of its placement's magnitudes, which shows a NaN or an infinity in any of them. */
  readonly sizeOf = (e: Entity): number => {
    const { position, rotation, scale } = this.inWorld(e);
    let size = Math.abs(rotation[3]) + Math.abs(scale[0] * scale[1] * scale[2]);
    for (let i = 0; i < 3; i++) size += Math.abs(position[i]) + Math.abs(rotation[i]);
    return size;
  };
}

/** Keeps a placement's pose at the start of `noted`. Returns whether that is a change. */
export function notePose(noted: number[], { position, rotation }: Placement): boolean {
  let differs = false;
  for (let i = 0; i < POSE_LENGTH; i++) {
    const value = i < 3 ? position[i] : rotation[i - 3];
    if (i < noted.length && noted[i] === value) continue;
    noted[i] = value;
    differs = true;
  }
  return differs;
}

export function readNoted(noted: readonly number[], out: Placement): Placement {
  vec3.set(out.position, noted[0], noted[1], noted[2]);
  vec3.set(out.scale, 1, 1, 1);
  // An `Orientation` may have any length. All zeros count as no turn.
  if (noted[3] || noted[4] || noted[5] || noted[6])
    quat.normalize(out.rotation, quat.set(out.rotation, noted[3], noted[4], noted[5], noted[6]));
  else quat.identity(out.rotation);
  return out;
}

const carrier = createPlacement();

/** Where a shape's entity is in the world, as Rapier last heard. */
export function frameOf({ shapes, bodies }: HandleMaps, shape: Entity, out: Placement): Placement {
  const { body, place } = shapes.get(shape)!;
  readNoted(place, out);
  if (body) composePlacement(readNoted(bodies.get(body)!.pose, carrier), out);
  return out;
}

/** Moves a shape's frame by the offset that follows the pose in its `place`, which gives its collider's. */
export function offsetFrame(frame: Placement, place: readonly number[]): Placement {
  const offset = vec3.set(
    carrier.position,
    place[POSE_LENGTH],
    place[POSE_LENGTH + 1],
    place[POSE_LENGTH + 2],
  );
  vec3.add(frame.position, frame.position, vec3.transformQuat(offset, offset, frame.rotation));
  return frame;
}
