import { quat, vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Quat, Vec3 } from '../../../math/rotation';
import { isWithin } from '../../core/transform/ancestors';
import type { World } from '../../core/world';
import { type Placement, createPlacement, worldPlacement } from '../space/placement';
import { Walker } from './walker';

const undo: Quat = [0, 0, 0, 1];
const now = createPlacement();
const byParent: Vec3 = [0, 0, 0];

/** How far a point goes that is fixed to something which moves from one pose to another. */
export function carriedBy(before: Placement, after: Placement, point: Readonly<Vec3>, out: Vec3): Vec3 {
  if (quat.exactEquals(before.rotation, after.rotation))
    return vec3.subtract(out, after.position, before.position) as Vec3;
  vec3.transformQuat(out, vec3.subtract(out, point, before.position), quat.conjugate(undo, before.rotation));
  vec3.add(out, vec3.transformQuat(out, out, after.rotation), after.position);
  return vec3.subtract(out, out, point) as Vec3;
}

class Foothold {
  ground!: Entity;
  parent: Entity | null = null;
  readonly groundWas = createPlacement();
  readonly parentWas = createPlacement();
  readonly own = createPlacement();
}

export const createFootholds = (world: World): Footholds => new Footholds(world);

/** Where each walker's ground was earlier in this tick. Every tick notes them before it reads any, so they are no state. */
export class Footholds {
  private readonly all = new Map<Entity, Foothold>();
  private readonly spare: Foothold[] = [];

  constructor(private readonly world: World) {}

  note(): void {
    const { world, all } = this;
    all.clear();
    const { ground } = world.columns(Walker);
    for (const e of world.query(Walker)) {
      if (!world.isAlive(ground[e])) continue;
      const foothold = (this.spare[all.size] ??= new Foothold());
      all.set(e, foothold);
      foothold.ground = ground[e];
      foothold.parent = world.parent(e);
      worldPlacement(world, e, foothold.own);
      worldPlacement(world, ground[e], foothold.groundWas);
      if (foothold.parent) worldPlacement(world, foothold.parent, foothold.parentWas);
    }
  }

  /** A teleported walker leaves its ground, and a teleported ground leaves its walkers. */
  drop(teleported: Entity): void {
    const { world, all } = this;
    for (const [e, { ground }] of all)
      if (isWithin(world, e, teleported) || isWithin(world, ground, teleported)) all.delete(e);
  }

  /** Whether a walker's ground has moved since `note`, and if so how far that takes it. */
  carries(e: Entity, out: Vec3): boolean {
    const { world } = this;
    const foothold = this.all.get(e);
    if (!foothold) return false;
    const { ground, parent, own } = foothold;
    if (!world.isAlive(ground) || ground !== world.columns(Walker).ground[e] || parent !== world.parent(e))
      return false;
    carriedBy(foothold.groundWas, worldPlacement(world, ground, now), own.position, out);
    // A parent that moves has taken it along already.
    if (parent)
      vec3.subtract(
        out,
        out,
        carriedBy(foothold.parentWas, worldPlacement(world, parent, now), own.position, byParent),
      );
    const distance = vec3.length(out);
    return distance > 1e-9 && distance < Infinity;
  }
}
