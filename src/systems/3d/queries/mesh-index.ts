import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { Geometry } from '../../../frame/features/geometry';
import { DynamicGeometry, Mesh, ModelPart, Skin } from '../meshes/mesh';
import { worldPlacement } from '../space/placement';
import type { World } from '../../core/world';
import { Bvh, type BoxTest } from './bvh';
import { MeshWatch } from './mesh-watch';
import { PlacedMesh } from './placed-mesh';
import { restGeometryOf } from './rest-geometry';

/** About what building the tree costs, in scans. */
const SCANS_BEFORE_TREE = 60;

/** Every mesh of triangles, by ascending id. It is derived from the world alone, and never stale. */
export class MeshIndex {
  readonly meshes: PlacedMesh[] = [];
  private readonly byEntity: (PlacedMesh | undefined)[];
  private readonly watch: MeshWatch;
  /** Each geometry that was looked up, by a mesh that has it. An asset may come or go while its meshes stay the same. */
  private readonly samples = new Map<Entity, Geometry | undefined>();
  private readonly slots: number[] = [];
  private readonly found: PlacedMesh[] = [];
  private boxes = new Float64Array();
  private index = new Bvh(this.boxes, 0, 0);

  constructor(private readonly world: World) {
    this.watch = new MeshWatch(world);
    this.byEntity = new Array(world.capacity + 1);
  }

  /** The meshes whose boxes pass a test, in a list that the next search reuses. */
  find(test: BoxTest): readonly PlacedMesh[] {
    const { found, meshes } = this;
    const slots = this.index.find(test, this.slots);
    found.length = slots.length;
    for (let i = 0; i < slots.length; i++) found[i] = meshes[slots[i]];
    return found;
  }

  refresh(): this {
    if (this.watch.look() || this.hasNewGeometry()) this.place();
    return this;
  }

  private hasNewGeometry(): boolean {
    for (const [mesh, geometry] of this.samples)
      if (restGeometryOf(this.world, mesh) !== geometry) return true;
    return false;
  }

  private place(): void {
    const { world, watch, meshes, samples, byEntity } = this;
    const entities = world.query(Mesh);
    if (this.boxes.length < entities.length * 6) {
      this.boxes = new Float64Array(entities.length * 12);
      meshes.length = 0;
    }
    const dynamic = world.table(DynamicGeometry);
    const skinned = world.table(Skin);
    const parts = world.table(ModelPart);
    const { model, part } = peekColumns(world, ModelPart);
    const codes = peekColumns(world, Mesh).geometry;
    const shared = new Map<number, Geometry | undefined>();
    samples.clear();
    let count = 0;
    let hasChanged = false;
    let lastKey = NaN;
    let geometry: Geometry | undefined;
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      // Looking up an asset costs more than all the rest, so it is done once for those who share it.
      const key =
        dynamic.has(e) || skinned.has(e) ? NaN : parts.has(e) ? -(part[e] * 0x10000 + model[e]) : codes[e];
      if (key !== lastKey) {
        if (Number.isNaN(key) || !shared.has(key)) {
          shared.set(key, restGeometryOf(world, e));
          samples.set(e, shared.get(key));
        }
        geometry = shared.get((lastKey = key));
      }
      if (geometry?.mode !== 'triangles') continue;
      const mesh = (byEntity[e] ??= new PlacedMesh(e));
      const hasMoved = watch.changedAt[e] > mesh.placedAt;
      if (hasMoved || mesh.geometry !== geometry || meshes[count] !== mesh) {
        if (hasMoved) worldPlacement(world, e, mesh.placement);
        mesh.placedAt = watch.round;
        mesh.geometry = geometry;
        mesh.update(this.boxes, count * 6);
        meshes[count] = mesh;
        hasChanged = true;
      }
      count++;
    }
    if (hasChanged || count !== meshes.length) this.index = new Bvh(this.boxes, count, SCANS_BEFORE_TREE);
    meshes.length = count;
  }
}

const createIndex = (world: World): MeshIndex => new MeshIndex(world);

/** The meshes as they are at this moment. */
export function currentMeshes(world: World): MeshIndex {
  return world.local(createIndex).refresh();
}
