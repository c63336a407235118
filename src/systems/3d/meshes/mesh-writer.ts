import { mat4 } from 'gl-matrix';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { Columns } from '../../../ecs/schema';
import { usageError } from '../../../errors';
import { createMatrix } from '../../../frame/camera';
import type { Geometry } from '../../../frame/features/geometry';
import * as Layout from '../../../frame/features/meshes';
import type { Frustum } from '../../core/extraction/frustum';
import { RecordStream } from '../../core/extraction/record-stream';
import type { RenderScene } from '../../core/extraction/scene';
import { createPlacement } from '../space/placement';
import type { SceneRotations } from '../space/rotations';
import type { PoseColumns } from '../../core/transform/transform';
import type { GeometryUploads } from './geometry-uploads';
import { Mesh, Skin } from './mesh';
import { modelOf } from './mesh-geometry';
import type { MeshGroup } from './mesh-groups';

/** Culls meshes and packs their records, joining consecutive ones of a group into a span. */
export class MeshWriter {
  readonly stream: RecordStream;
  private span: Layout.MeshSpan | undefined;
  private group: MeshGroup | undefined;
  /** The first joint's record of each skinned entity in this frame. */
  private readonly firstJoints = new Map<number, number>();
  private readonly columns: Columns<NonNullable<typeof Mesh.schema>>;
  private readonly placement = createPlacement();
  private readonly matrix = createMatrix();
  private readonly inverseBind = createMatrix();

  constructor(
    private readonly scene: RenderScene,
    private readonly rotations: SceneRotations,
    private readonly uploads: GeometryUploads,
  ) {
    this.stream = new RecordStream(scene);
    this.columns = peekColumns(scene.world, Mesh);
  }

  /** Joints come first in the stream, so that they cut no span in two. */
  writeJoints(entity: Entity): void {
    const { world } = this.scene;
    const { stream, matrix, inverseBind } = this;
    const { skin, joints } = world.columns(Skin);
    const matrices = modelOf(world, entity)?.skins[skin[entity]]?.inverseBindMatrices;
    this.firstJoints.set(entity, stream.length / Layout.MESH_WORDS);
    for (let index = 0; index < joints[entity].length; index++) {
      const at = this.reserve();
      const joint = world.deref(joints[entity][index]) ?? entity;
      for (let i = 0; i < 16; i++) inverseBind[i] = matrices?.[index * 16 + i] ?? (i % 5 ? 0 : 1);
      for (let half = 0; half < 2; half++) {
        const { position, rotation, scale } = this.rotations.place(joint, half === 1, this.placement);
        mat4.multiply(
          matrix,
          mat4.fromRotationTranslationScale(matrix, rotation, position, scale),
          inverseBind,
        );
        for (let i = 0; i < 12; i++)
          stream.floats[at + half * Layout.POSE_WORDS + i] = matrix[(i & 3) * 4 + (i >> 2)];
      }
    }
  }

  begin(): void {
    this.stream.begin();
    this.firstJoints.clear();
  }

  add(
    entity: number,
    group: MeshGroup,
    frustum: Frustum,
    stage: Layout.MeshSpan['stage'],
    shadowView = 0,
  ): void {
    const { scene, stream } = this;
    const { current, previous, opacity } = scene.graph;
    frustum.radius = group.reach * Math.max(largestScale(current, entity), largestScale(previous, entity));
    // Joints can carry a skin anywhere, and so can a shader that states no reach.
    if (!group.skinned && group.reach < Infinity && !frustum.sees(current, previous, entity)) return;

    const at = this.reserve();
    const { spans } = scene.camera;
    let { span } = this;
    if (
      !span ||
      span !== spans[spans.length - 1] ||
      span.backFirst ||
      group !== this.group ||
      span.stage !== stage ||
      span.shadowView !== shadowView
    ) {
      span = this.openSpan(group, stage, shadowView, at);
      span.entity = entity;
    }
    span.count++;

    const { words, floats } = stream;
    this.writePose(entity, false, at);
    this.writePose(entity, true, at + Layout.POSE_WORDS);
    const { color, receivesShadow } = this.columns;
    words[at + Layout.TINT] =
      (color[entity] & 0xffffff) | (Math.round((color[entity] >>> 24) * opacity[entity]) << 24);
    words[at + Layout.RECEIVES_SHADOW] = receivesShadow[entity];
    if (group.shader) scene.shading!.writeValues(entity, floats, at, Layout.SHADER_VALUES);
    if (group.skinned) words[at + Layout.FIRST_JOINT] = this.firstJoints.get(entity)!;
  }

  private writePose(entity: number, before: boolean, at: number): void {
    const { graph } = this.scene;
    const { floats } = this.stream;
    const pose = before ? graph.previous : graph.current;
    const rotation = this.rotations.asDrawn(entity, before);
    floats[at + Layout.POSITION] = pose.x[entity];
    floats[at + Layout.POSITION + 1] = pose.y[entity];
    floats[at + Layout.POSITION + 2] = pose.z[entity];
    for (let i = 0; i < 4; i++) floats[at + Layout.ROTATION + i] = rotation[i];
    floats[at + Layout.SCALE] = pose.scaleX[entity];
    floats[at + Layout.SCALE + 1] = pose.scaleY[entity];
    floats[at + Layout.SCALE + 2] = pose.scaleZ[entity];
  }

  /** A record of zeros, so that its unused words never make a still row look changed. */
  private reserve(): number {
    const { stream } = this;
    if (stream.length === Layout.MESHES_PER_SEGMENT * Layout.MESH_WORDS) {
      throw usageError(
        `A frame holds more than ${Layout.MESHES_PER_SEGMENT} meshes and joints, counting each camera and shadow view. ` +
          'Turn off castsShadow for small things, or merge meshes.',
      );
    }
    const at = stream.reserve(Layout.MESH_WORDS);
    for (let i = 0, { words } = stream; i < Layout.MESH_WORDS; i++) words[at + i] = 0;
    return at;
  }

  private openSpan(
    group: MeshGroup,
    stage: Layout.MeshSpan['stage'],
    shadowView: number,
    at: number,
  ): Layout.MeshSpan {
    const { material, shader, mirrored, skinned } = group;
    this.group = group;
    this.span = {
      ...{ renderer: 'meshes', space: 'world', stage, shadowView, material, shader, mirrored, skinned },
      backFirst: stage === 'blended' && material.doubleSided && isSolid(group.geometry),
      geometry: this.uploads.idOf(group.owner, group.geometry),
      segment: this.stream.segmentId(0),
      first: at / Layout.MESH_WORDS,
      count: 0,
    } as Layout.MeshSpan;
    this.scene.camera.spans.push(this.span);
    return this.span;
  }
}

/** A flat sheet shows one side at a time, so its instances keep their order in one draw. */
function isSolid({ mode, bounds }: Geometry): boolean {
  return mode === 'triangles' && bounds.min.every((low, axis) => low < bounds.max[axis]);
}

function largestScale({ scaleX, scaleY, scaleZ }: PoseColumns, entity: number): number {
  return Math.max(Math.abs(scaleX[entity]), Math.abs(scaleY[entity]), Math.abs(scaleZ[entity]));
}
