import type { Geometry } from '../../../frame/features/geometry';
import { DynamicGeometry, Mesh, ModelPart, Skin } from '../meshes/mesh';
import { worldPlacement } from '../space/placement';
import type { World } from '../../core/world';
import { BoxIndex, type BoxTest } from './box-index';
import { MovementWatch } from './movement-watch';
import { PlacedMesh } from './placed-mesh';
import { restGeometryOf } from './rest-geometry';

/** About what building the tree costs, in scans. */
const SCANS_BEFORE_TREE = 60;

/** Every mesh of triangles, by ascending id. It is derived from the world alone, and never stale. */
export class MeshIndex {
  private readonly meshes: PlacedMesh[] = [];
  private readonly byEntity: (PlacedMesh | undefined)[];
  private readonly watch: MovementWatch;
  private readonly shared = new Map<number, Geometry | undefined>();
  private readonly slots: number[] = [];
  private readonly found: PlacedMesh[] = [];
  private boxes = new Float64Array();
  private index = new BoxIndex(this.boxes, 0, 0);

  constructor(private readonly world: World) {
    this.watch = new MovementWatch(world);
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
    const { world, watch, meshes, shared, byEntity } = this;
    const entities = world.query(Mesh);
    if (this.boxes.length < entities.length * 6) {
      this.boxes = new Float64Array(entities.length * 12);
      meshes.length = 0;
    }
    const dynamic = world.table(DynamicGeometry);
    const skinned = world.table(Skin);
    const parts = world.table(ModelPart);
    const { model, part } = world.columns(ModelPart);
    const codes = world.columns(Mesh).geometry;
    const round = ++watch.round;
    shared.clear();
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
        if (Number.isNaN(key) || !shared.has(key)) shared.set(key, restGeometryOf(world, e));
        geometry = shared.get((lastKey = key));
      }
      if (geometry?.mode !== 'triangles') continue;
      const mesh = (byEntity[e] ??= new PlacedMesh(e));
      const hasMoved = watch.lastMoved(e) > mesh.placedAt;
      if (hasMoved || mesh.geometry !== geometry || meshes[count] !== mesh) {
        if (hasMoved) worldPlacement(world, e, mesh.placement);
        mesh.placedAt = round;
        mesh.geometry = geometry;
        mesh.update(this.boxes, count * 6);
        meshes[count] = mesh;
        hasChanged = true;
      }
      count++;
    }
    if (hasChanged || count !== meshes.length)
      this.index = new BoxIndex(this.boxes, count, SCANS_BEFORE_TREE);
    meshes.length = count;
    return this;
  }
}

const createIndex = (world: World): MeshIndex => new MeshIndex(world);

/** The meshes as they are at this moment. */
export function currentMeshes(world: World): MeshIndex {
  return world.local(createIndex).refresh();
}
