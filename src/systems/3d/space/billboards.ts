import { quat, vec3 } from 'gl-matrix';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { type Quat, type Vec3, Z_AXIS, facing, fromAxisAngle } from '../../../math/rotation';
import type { RenderScene } from '../../core/extraction/scene';
import { Floating } from '../../core/transform/appearance';
import { Billboard } from './orientation';
import { type Placement, createPlacement } from './placement';

const level: Vec3 = [0, 0, 0];
const roll: Quat = [0, 0, 0, 1];
const turn: Quat = [0, 0, 0, 1];

/** The rotation in the world of a billboard that has this angle. */
export function faceCamera(out: Quat, camera: Readonly<quat>, upright: boolean, angle: number): Quat {
  quat.copy(out, camera);
  if (upright) {
    vec3.transformQuat(level, vec3.set(level, 0, 0, -1), camera)[1] = 0;
    facing(out, level);
  }
  return quat.multiply(out, out, fromAxisAngle(roll, Z_AXIS, angle)) as Quat;
}

/** Moves `member` along with a holder that goes from one placement to another. */
export function carry(member: Placement, from: Placement, to: Placement): void {
  const { position, rotation } = member;
  quat.multiply(turn, to.rotation, quat.conjugate(turn, from.rotation));
  vec3.transformQuat(position, vec3.subtract(position, position, from.position), turn);
  vec3.add(position, position, to.position);
  quat.multiply(rotation, turn, rotation);
}

/** The scene's poses, as far as billboards change them. */
interface Poses {
  place(entity: number, before: boolean, out: Placement): Placement;
  put(entity: number, before: boolean, placement: Placement): void;
  asDrawn(entity: number, before: boolean): Quat;
}

/** Swings the descendants of billboards round with them for one camera, and back again. */
export class BillboardFamilies {
  /** By entity: the nearest billboard at or above it, or 0. */
  readonly holders: Uint32Array;
  /** The descendants of billboards, each after its parent. */
  readonly members: Entity[] = [];
  /** For each member, its own placements now and before. */
  private readonly kept: Placement[] = [];
  /** By member: its place in `members`. */
  private readonly indices: Uint32Array;
  private isSwung = false;
  private readonly from = createPlacement();
  private readonly to = createPlacement();
  private readonly member = createPlacement();

  constructor(
    private readonly scene: RenderScene,
    private readonly poses: Poses,
  ) {
    this.holders = new Uint32Array(scene.world.capacity + 1);
    this.indices = new Uint32Array(scene.world.capacity + 1);
  }

  /** Finds the families. Each sorts as a group, since all its members may be equally far from the camera. */
  update(): void {
    const { holders, members } = this;
    const { world, graph } = this.scene;
    const { descendants, group } = graph;
    holders.fill(0, 0, world.entities.highest + 1);
    members.length = 0;
    const billboards = world.query(Billboard);
    if (!billboards.length) return;
    for (let i = 0; i < billboards.length; i++) holders[billboards[i]] = billboards[i];
    for (let i = 0; i < descendants.length; i++) {
      const e = descendants[i];
      const parent = world.hierarchy.parent[e];
      if (!holders[parent]) continue;
      holders[e] ||= holders[parent];
      this.indices[e] = members.push(e) - 1;
      if (!world.has(e, Floating)) group[e] = group[parent] ||= parent;
    }
    while (this.kept.length < members.length * 2) this.kept.push(createPlacement());
  }

  isUpright(billboard: number): boolean {
    return peekColumns(this.scene.world, Billboard).upright[billboard] === 1;
  }

  /** For the scene's camera. */
  swing(): void {
    this.swingBack();
    this.isSwung = true;
    const { members, holders, kept, poses, to, member } = this;
    const { parent } = this.scene.world.hierarchy;
    for (let at = 0; at < members.length * 2; at++) {
      const e = members[at >> 1];
      const before = (at & 1) === 1;
      const holder = holders[parent[e]];
      // A billboard under another has been moved already.
      const from = holders[parent[holder]]
        ? kept[this.indices[holder] * 2 + (at & 1)]
        : poses.place(holder, before, this.from);
      quat.copy(poses.place(holder, before, to).rotation, poses.asDrawn(holder, before));
      poses.place(e, before, kept[at]);
      carry(poses.place(e, before, member), from, to);
      poses.put(e, before, member);
    }
  }

  swingBack(): void {
    const { members, kept, poses } = this;
    if (!this.isSwung) return;
    this.isSwung = false;
    for (let at = 0; at < members.length * 2; at++) poses.put(members[at >> 1], (at & 1) === 1, kept[at]);
  }
}
