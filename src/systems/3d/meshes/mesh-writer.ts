import { peekColumns } from '../../../ecs/borrow';
import type { Columns } from '../../../ecs/schema';
import { usageError } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import * as Layout from '../../../frame/features/meshes';
import type { Frustum } from '../../core/extraction/frustum';
import { RecordStream } from '../../core/extraction/record-stream';
import type { RenderScene } from '../../core/extraction/scene';
import type { SceneRotations } from '../space/rotations';
import type { PoseColumns } from '../../core/transform/transform';
import type { GeometryUploads } from './geometry-uploads';
import { Mesh } from './mesh';
import type { MeshGroup } from './mesh-groups';
import { MorphWriter } from './morph-writer';
import { SkinWriter } from './skin-writer';

/** Culls meshes and packs their records, joining consecutive ones of a group into a span. */
export class MeshWriter {
  readonly stream: RecordStream;
  readonly morphs: MorphWriter;
  private span: Layout.MeshSpan | undefined;
  private group: MeshGroup | undefined;
  readonly skins: SkinWriter;
  /** The view that `skins` last looked through: a camera's spans, and one of its shadow views or -1. */
  private skinSpans: unknown;
  private skinView = -1;
  private readonly columns: Columns<NonNullable<typeof Mesh.schema>>;

  constructor(
    private readonly scene: RenderScene,
    private readonly rotations: SceneRotations,
    private readonly uploads: GeometryUploads,
  ) {
    this.stream = new RecordStream(scene);
    this.skins = new SkinWriter(scene, rotations, this.stream, () => this.reserve());
    this.morphs = new MorphWriter(scene.world, this.stream, () => this.reserve());
    this.columns = peekColumns(scene.world, Mesh);
  }

  begin(): void {
    this.stream.begin();
    this.morphs.begin();
    this.skins.begin();
    this.skinSpans = undefined;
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
    const weights = group.morph && this.morphs.of(entity);
    frustum.radius =
      (group.reach + (weights?.reach ?? 0)) *
      Math.max(largestScale(current, entity), largestScale(previous, entity));
    if (group.skinned && !this.seesSkin(entity, frustum, stage === 'shadow' ? shadowView : -1)) return;
    // A shader that states no reach can carry a mesh anywhere.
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
    if (weights) {
      words[at + Layout.FIRST_WEIGHT] = weights.first;
      words[at + Layout.WEIGHT_COUNT] = weights.count;
    }
    if (group.shader) scene.shading!.writeValues(entity, floats, at, Layout.SHADER_VALUES);
    if (group.skinned) words[at + Layout.FIRST_JOINT] = this.skins.firstJointOf(entity);
  }

  private seesSkin(entity: number, frustum: Frustum, view: number): boolean {
    const { spans } = this.scene.camera;
    if (spans !== this.skinSpans || view !== this.skinView) {
      const { length } = this.stream;
      this.skins.look(frustum);
      if (this.stream.length > length) this.span = undefined;
      this.skinSpans = spans;
      this.skinView = view;
    }
    return this.skins.firstJointOf(entity) >= 0;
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
