import { vec3 } from 'gl-matrix';
import type { ModelPartData } from '../../../assets/model-parts';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import type { Geometry } from '../../../frame/features/geometry';
import { DEFAULT_MATERIAL, type Material } from '../../../frame/features/material';
import type { ShaderUse } from '../../../frame/shader-use';
import type { Vec3 } from '../../../math/rotation';
import { RadixSorter, roomFor } from '../../core/extraction/radix-sort';
import type { RenderScene } from '../../core/extraction/scene';
import type { CasterShape } from '../lights/shadow-views';
import type { SceneRotations } from '../space/rotations';
import { Transform } from '../../core/transform/transform';
import { resolveMaterial } from './materials';
import { DynamicGeometry, Mesh, ModelPart, Skin } from './mesh';
import { geometryOf, modelCodeOf, partOf } from './mesh-geometry';
import { partMaterialsOf } from './part-materials';
import { isSkinMirrored } from './skin-winding';

/** Meshes that can be instances of one draw. */
export interface MeshGroup extends CasterShape {
  /** What the geometry is uploaded under. */
  readonly owner: Geometry | Entity;
  readonly material: Material;
  readonly shader: ShaderUse | undefined;
  readonly mirrored: boolean;
  readonly skinned: boolean;
  readonly morph: ModelPartData['morph'];
  /** The furthest that the geometry reaches from its origin. */
  readonly reach: number;
}

/** Sorts after every real group. */
const NO_GROUP = 0x3fffffff;
/** A model's look counts from above the rest of a variant's number. */
const LOOK_STEP = 0x400000000;

/** Sorts a frame's visible meshes into groups. */
export class MeshGroups {
  readonly groups: MeshGroup[] = [];
  /** The meshes, group after group. */
  entities = new Uint32Array(0);
  count = 0;
  /** By entity. */
  private readonly indexOf: Uint32Array;
  private keys = new Uint32Array(0);
  private readonly sorter = new RadixSorter();
  /** By what a mesh names: its geometry, model part or own entity; then its shader, its material and its variant. */
  private readonly known = new Map<number, Map<number, number>>();
  private readonly materials = new Map<number, Material | undefined>();

  constructor(
    private readonly scene: RenderScene,
    private readonly rotations: SceneRotations,
  ) {
    this.indexOf = new Uint32Array(scene.world.capacity + 1);
  }

  /** Undefined for a mesh that is hidden, whose pose is not finite, or whose assets are not ready. */
  of(entity: number): MeshGroup | undefined {
    const index = this.indexOf[entity];
    return index === NO_GROUP ? undefined : this.groups[index];
  }

  update(): void {
    const meshes = this.scene.world.query(Mesh, Transform);
    if (meshes.length > this.keys.length) {
      [this.keys, this.entities] = [0, 0].map(() => new Uint32Array(roomFor(meshes.length)));
    }
    this.groups.length = this.count = 0;
    this.known.clear();
    this.materials.clear();
    this.classify(meshes);
    this.sorter.reset(meshes.length);
    this.sorter.sortBy(this.keys);
    for (let i = 0; i < this.count; i++) this.entities[i] = meshes[this.sorter.order[i]];
  }

  private classify(meshes: readonly Entity[]): void {
    const { world, graph, shading } = this.scene;
    const { scaleX, scaleY, scaleZ } = graph.current;
    const { geometry, material } = peekColumns(world, Mesh);
    const { model, part } = peekColumns(world, ModelPart);
    const [parts, skins, dynamic] = [ModelPart, Skin, DynamicGeometry].map((c) => world.table(c));
    const looks = partMaterialsOf(world);
    const hasLooks = looks?.begin();
    // Neighbours are mostly alike, which spares them the lookup.
    let lastSource = NaN;
    let lastVariant = NaN;
    let index = NO_GROUP;
    for (let i = 0; i < meshes.length; i++) {
      const e = meshes[i];
      this.keys[i] = this.indexOf[e] = NO_GROUP;
      if (graph.opacity[e] === 0 || !this.rotations.isFinite(e, false)) continue;
      const layer = world.layers[graph.layer[e]];
      if (layer.space === 'screen') {
        throw usageError(
          `The Mesh of entity ${e} is on the screen layer "${layer.name}". Put it on a world layer that a second camera shows.`,
        );
      }
      const isPart = parts.has(e);
      const skinned = isPart && skins.has(e);
      // A skin follows its joints, not its own entity.
      const mirrored = skinned ? isSkinMirrored(this.scene, e) : scaleX[e] * scaleY[e] * scaleZ[e] < 0;
      const source = dynamic.has(e) ? -e : isPart ? (part[e] + 1) * 0x10000 + model[e] : geometry[e];
      const shader = shading?.shaderCode(e, 'mesh') ?? 0;
      const look = hasLooks && isPart ? looks!.lookOf(e) * LOOK_STEP : 0;
      const variant = look + (shader * 0x10000 + material[e]) * 4 + (mirrored ? 2 : 0) + (skinned ? 1 : 0);
      if (source !== lastSource || variant !== lastVariant) {
        lastSource = source;
        lastVariant = variant;
        let variants = this.known.get(source);
        if (!variants) this.known.set(source, (variants = new Map()));
        index = variants.get(variant) ?? this.addGroup(e, shader, mirrored, skinned);
        variants.set(variant, index);
      }
      this.keys[i] = this.indexOf[e] = index;
      if (index !== NO_GROUP) this.count++;
    }
  }

  private addGroup(e: Entity, shaderCode: number, mirrored: boolean, hasSkin: boolean): number {
    const { world, shading } = this.scene;
    const geometry = geometryOf(world, e);
    const material = this.materialOf(e);
    const shader = shading?.shader(shaderCode);
    if (!geometry?.positions.length || !material || (shaderCode && !shader)) return NO_GROUP;
    const { min, max } = geometry.bounds;
    const center = vec3.lerp([0, 0, 0], min, max, 0.5) as Vec3;
    const radius = vec3.distance(min, max) / 2;
    const owner = world.has(e, DynamicGeometry) ? e : geometry;
    const skinned = hasSkin && !!geometry.joints && !!geometry.weights;
    const morph = geometry.targets && partOf(world, e)?.morph;
    const morphing = geometry.targets?.reaches.reduce((sum, reach) => sum + reach) ?? 0;
    const moved = shader?.reach ?? 0;
    const bounds = {
      center,
      reach: vec3.length(center) + radius + moved,
      margin: (moved < Infinity ? moved : radius) + morphing,
    };
    return this.groups.push({ geometry, owner, material, shader, mirrored, skinned, morph, ...bounds }) - 1;
  }

  private materialOf(e: Entity): Material | undefined {
    const { world } = this.scene;
    const code = peekColumns(world, Mesh).material[e];
    if (code) {
      if (!this.materials.has(code)) this.materials.set(code, resolveMaterial(world, code));
      return this.materials.get(code);
    }
    return modelCodeOf(world, e) ? partMaterialsOf(world)!.materialOf(e) : DEFAULT_MATERIAL;
  }
}
