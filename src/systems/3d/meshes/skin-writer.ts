import { peekColumns } from '../../../ecs/borrow';
import type { Entity, EntityRef } from '../../../ecs/entity';
import * as Layout from '../../../frame/features/meshes';
import type { Frustum } from '../../core/extraction/frustum';
import type { RecordStream } from '../../core/extraction/record-stream';
import type { RenderScene } from '../../core/extraction/scene';
import { POSE_KEYS, type PoseColumns } from '../../core/transform/transform';
import type { SkinSphere } from '../lights/shadow-views';
import type { SceneRotations } from '../space/rotations';
import { jointReach } from './joint-reach';
import { Skin } from './mesh';
import { modelOf } from './mesh-geometry';
import type { MeshGroup } from './mesh-groups';

const IDENTITY = /* @__PURE__ */ Float32Array.from({ length: 16 }, (_, i) => (i % 5 ? 0 : 1));

/** A skinned mesh in this frame. */
class Skinned {
  entity = 0 as Entity;
  inverseBinds: Float32Array | undefined;
  /** The sphere that holds it at both ticks. */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  radius = 0.5;
  /** How far a vertex may be moved before skinning, and whether a shader may move it anywhere. */
  margin = 0.5;
  mayStray = false;
  /** The record of its first joint, or -1 until a view has seen it. */
  firstJoint = -1;
  /** The last view that saw it. */
  seenIn = -1;
}

/** Culls skinned meshes by where their joints are, and packs the joints of those that some view sees. */
export class SkinWriter {
  private readonly pool: Skinned[] = [];
  private count = 0;
  private readonly byEntity: Uint32Array;
  /** By the entity of a first joint, a mesh whose joints are packed. A body of several materials needs them once. */
  private readonly packedBy: Uint32Array;
  private view = 0;
  private readonly center = Object.fromEntries(
    POSE_KEYS.map((key) => [key, new Float32Array(1)]),
  ) as PoseColumns;
  private readonly box = new Float64Array(6);

  constructor(
    private readonly scene: RenderScene,
    private readonly rotations: SceneRotations,
    private readonly stream: RecordStream,
    private readonly reserve: () => number,
  ) {
    this.byEntity = new Uint32Array(scene.world.capacity + 1);
    this.packedBy = new Uint32Array(scene.world.capacity + 1);
  }

  begin(): void {
    this.count = 0;
  }

  /** Announces one of the frame's skinned meshes, whose morph targets move a vertex by at most `morphed`. */
  include(entity: Entity, group: MeshGroup, morphed = 0): void {
    const { world } = this.scene;
    this.byEntity[entity] = this.count;
    const mesh = (this.pool[this.count++] ??= new Skinned());
    mesh.entity = entity;
    mesh.inverseBinds = modelOf(world, entity)?.skins[peekColumns(world, Skin).skin[entity]]
      ?.inverseBindMatrices;
    mesh.firstJoint = -1;
    mesh.margin = group.margin + morphed;
    if (mesh.inverseBinds && mesh.margin < Infinity) this.measure(mesh, group);
    else mesh.radius = Infinity;
    mesh.mayStray = group.reach === Infinity;
  }

  /** Starts a view. All its joints come before its meshes, so that they cut no span in two. */
  look(frustum: Frustum): void {
    const { center } = this;
    this.view++;
    for (let i = 0; i < this.count; i++) {
      const mesh = this.pool[i];
      center.x[0] = mesh.x;
      center.y[0] = mesh.y;
      center.z[0] = mesh.z;
      frustum.radius = mesh.radius;
      if (!mesh.mayStray && mesh.radius !== Infinity && !frustum.sees(center, center, 0)) continue;
      mesh.seenIn = this.view;
      if (mesh.firstJoint < 0) this.packJoints(mesh, i);
    }
  }

  /** The sphere that holds a mesh at both ticks. */
  sphereOf(entity: number): SkinSphere {
    return this.pool[this.byEntity[entity]];
  }

  /** The record of a mesh's first joint, or -1 if the view does not see it. */
  firstJointOf(entity: number): number {
    const mesh = this.pool[this.byEntity[entity]];
    return mesh.seenIn === this.view ? mesh.firstJoint : -1;
  }

  private measure(mesh: Skinned, { geometry }: MeshGroup): void {
    const { world, graph } = this.scene;
    const { box } = this;
    const { radii, stretches } = jointReach(geometry, mesh.inverseBinds!);
    const joints = peekColumns(world, Skin).joints[mesh.entity];
    box.fill(Infinity, 0, 3).fill(-Infinity, 3);
    for (let i = 0; i < joints.length; i++) {
      if (!(radii[i] >= 0)) continue;
      const e = world.deref(joints[i]) ?? mesh.entity;
      for (let half = 0; half < 2; half++) {
        const { x, y, z, scaleX, scaleY, scaleZ } = half ? graph.previous : graph.current;
        const scale = Math.max(Math.abs(scaleX[e]), Math.abs(scaleY[e]), Math.abs(scaleZ[e]));
        const reach = (radii[i] + mesh.margin * stretches[i]) * scale;
        if (x[e] - reach < box[0]) box[0] = x[e] - reach;
        if (y[e] - reach < box[1]) box[1] = y[e] - reach;
        if (z[e] - reach < box[2]) box[2] = z[e] - reach;
        if (x[e] + reach > box[3]) box[3] = x[e] + reach;
        if (y[e] + reach > box[4]) box[4] = y[e] + reach;
        if (z[e] + reach > box[5]) box[5] = z[e] + reach;
      }
    }
    mesh.x = (box[0] + box[3]) / 2;
    mesh.y = (box[1] + box[4]) / 2;
    mesh.z = (box[2] + box[5]) / 2;
    let squared = 0;
    for (let i = 0; i < 3; i++) squared += (box[i + 3] - box[i]) * (box[i + 3] - box[i]);
    mesh.radius = Math.sqrt(squared) / 2;
  }

  private packJoints(mesh: Skinned, index: number): void {
    const { world } = this.scene;
    const { entity, inverseBinds } = mesh;
    const joints = peekColumns(world, Skin).joints;
    const first = world.deref(joints[entity][0] ?? null);
    if (first) {
      const other = this.packedBy[first] < this.count ? this.pool[this.packedBy[first]] : mesh;
      const isTwin = other.inverseBinds === inverseBinds && joints[other.entity][0] === joints[entity][0];
      if (isTwin && other.firstJoint >= 0) return void (mesh.firstJoint = other.firstJoint);
      this.packedBy[first] = index;
    }
    const refs = joints[entity];
    mesh.firstJoint = this.stream.length / Layout.MESH_WORDS;
    for (let i = 0; i < refs.length; i++) this.reserve();
    for (let half = 0; half < 2; half++) this.packPose(mesh, refs, half);
  }

  /** Three rows of each joint's matrix times its inverse bind matrix, at this tick or, in the second half, the last. */
  private packPose(
    { entity, inverseBinds, firstJoint }: Skinned,
    refs: readonly EntityRef[],
    half: number,
  ): void {
    const { world, graph } = this.scene;
    const { floats } = this.stream;
    const pose = half ? graph.previous : graph.current;
    const { scaleX, scaleY, scaleZ } = pose;
    const turn = half ? this.rotations.previous : this.rotations.current;
    for (let i = 0; i < refs.length; i++) {
      const e = world.deref(refs[i]) ?? entity;
      const isBound = inverseBinds && i * 16 < inverseBinds.length;
      const binds = isBound ? inverseBinds : IDENTITY;
      const x = turn[e * 4];
      const y = turn[e * 4 + 1];
      const z = turn[e * 4 + 2];
      const w = turn[e * 4 + 3];
      const xx = (1 - 2 * (y * y + z * z)) * scaleX[e];
      const xy = 2 * (x * y - z * w) * scaleY[e];
      const xz = 2 * (x * z + y * w) * scaleZ[e];
      const yx = 2 * (x * y + z * w) * scaleX[e];
      const yy = (1 - 2 * (x * x + z * z)) * scaleY[e];
      const yz = 2 * (y * z - x * w) * scaleZ[e];
      const zx = 2 * (x * z - y * w) * scaleX[e];
      const zy = 2 * (y * z + x * w) * scaleY[e];
      const zz = (1 - 2 * (x * x + y * y)) * scaleZ[e];
      const atX = pose.x[e];
      const atY = pose.y[e];
      const atZ = pose.z[e];
      let at = (firstJoint + i) * Layout.MESH_WORDS + half * Layout.POSE_WORDS;
      for (let from = isBound ? i * 16 : 0, end = at + 4; at < end; at++, from += 4) {
        const a = binds[from];
        const b = binds[from + 1];
        const c = binds[from + 2];
        const d = binds[from + 3];
        floats[at] = xx * a + xy * b + xz * c + atX * d;
        floats[at + 4] = yx * a + yy * b + yz * c + atY * d;
        floats[at + 8] = zx * a + zy * b + zz * c + atZ * d;
      }
    }
  }
}
