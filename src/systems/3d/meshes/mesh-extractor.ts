import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { SkySpan } from '../../../frame/features/meshes';
import { Frustum } from '../../core/extraction/frustum';
import type { Drawer, Extractor, ExtractorType, RenderScene } from '../../core/extraction/scene';
import { gatherLighting } from '../lights/gather-lighting';
import { CasterBounds } from '../lights/shadow-views';
import { lookExtractor } from '../look/look-extractor';
import { SceneRotations } from '../space/rotations';
import { GeometryUploads } from './geometry-uploads';
import { Mesh } from './mesh';
import { type MeshGroup, MeshGroups } from './mesh-groups';
import { MeshWriter } from './mesh-writer';

/** For each camera: the lighting, the shadow casters, the opaque meshes and the sky. */
export class MeshExtractor implements Extractor {
  private readonly rotations: SceneRotations;
  private readonly groups: MeshGroups;
  private readonly uploads: GeometryUploads;
  private readonly writer: MeshWriter;
  private readonly colors: Uint32Array;
  private readonly shadowFrustum = new Frustum();

  constructor(private readonly scene: RenderScene) {
    scene.graph.rotations = this.rotations = new SceneRotations(scene);
    this.groups = new MeshGroups(scene, this.rotations);
    this.colors = peekColumns(scene.world, Mesh).color;
    this.uploads = new GeometryUploads(scene);
    this.writer = new MeshWriter(scene, this.rotations, this.uploads);
  }

  beginFrame(): void {
    const { groups, writer } = this;
    groups.update();
    writer.begin();
    for (const { owner } of groups.groups) this.uploads.keep(owner);
    if (!groups.groups.some(({ morph, skinned }) => morph || skinned)) return;
    for (let i = 0; i < groups.count; i++) {
      const group = groups.of(groups.entities[i])!;
      const entity = groups.entities[i] as Entity;
      if (group.morph) writer.morphs.write(entity, group);
      if (group.skinned)
        writer.skins.include(entity, group, group.morph ? writer.morphs.of(entity)?.reach : 0);
    }
  }

  beginCamera(shownLayers: readonly boolean[]): void {
    const { scene, writer, shadowFrustum } = this;
    this.rotations.families.swing();
    const { castsShadow } = peekColumns(scene.world, Mesh);
    const eachShown = (visit: (entity: number, group: MeshGroup) => void): void => {
      const { entities, count } = this.groups;
      for (let i = 0; i < count; i++) {
        if (shownLayers[scene.graph.layer[entities[i]]]) visit(entities[i], this.groups.of(entities[i])!);
      }
    };
    const eachCaster: typeof eachShown = (visit) =>
      eachShown((entity, group) => {
        if (castsShadow[entity] && group.material.alphaMode !== 'blend') visit(entity, group);
      });

    const measureCasters = (): CasterBounds => {
      const bounds = new CasterBounds(this.rotations);
      // Where a shader may move a caster anywhere, the maps must cover all that its shadow could fall on.
      const mayStray = this.groups.groups.some(({ reach }) => reach === Infinity);
      (mayStray ? eachShown : eachCaster)((entity, group) =>
        bounds.add(entity, group, group.skinned ? writer.skins.sphereOf(entity) : undefined),
      );
      return bounds;
    };
    const { span, showsSky } = gatherLighting(scene, this.rotations, shownLayers, measureCasters);
    // With nothing solid to draw, the page needs no lighting, nor even its renderer.
    if (!showsSky && !this.showsAny(shownLayers)) return;
    scene.camera.spans.push(span);
    span.shadowViews.forEach(({ matrix }, view) => {
      shadowFrustum.set(matrix, matrix, 0);
      eachCaster((entity, group) => writer.add(entity, group, shadowFrustum, 'shadow', view));
    });
    const drawOpaque: Drawer = (entities, from, to) => {
      for (let i = from; i < to; i++) {
        const group = this.groups.of(entities[i])!;
        if (shownLayers[scene.graph.layer[entities[i]]] && !this.blends(entities[i], group))
          writer.add(entities[i], group, scene.frustum, 'opaque');
      }
    };
    scene.use(lookExtractor).wrapDrawer(drawOpaque)(this.groups.entities, 0, this.groups.count);
    const sky: SkySpan = { renderer: 'meshes', space: 'world', stage: 'sky' };
    if (showsSky) scene.camera.spans.push(sky);
  }

  /** Draws the meshes that blend, in their place among sprites and text. */
  readonly drawBlended: Drawer = (entities, from, to) => {
    for (let i = from; i < to; i++) {
      const group = this.groups.of(entities[i]);
      if (group && this.blends(entities[i], group))
        this.writer.add(entities[i], group, this.scene.frustum, 'blended');
    }
  };

  endFrame(): void {
    this.rotations.families.swingBack();
    this.writer.stream.end();
    this.uploads.endFrame();
  }

  resend(): void {
    this.writer.stream.resend();
    this.uploads.resend();
  }

  private showsAny(shownLayers: readonly boolean[]): boolean {
    const { layer } = this.scene.graph;
    const { entities, count } = this.groups;
    for (let i = 0; i < count; i++) if (shownLayers[layer[entities[i]]]) return true;
    return false;
  }

  private blends(entity: number, { material }: MeshGroup): boolean {
    return (
      material.alphaMode === 'blend' ||
      this.scene.graph.opacity[entity] < 1 ||
      this.colors[entity] >>> 24 < 255
    );
  }
}

export const meshExtractor: ExtractorType<MeshExtractor> = {
  renderer: 'meshes',
  create: (scene) => new MeshExtractor(scene),
};
