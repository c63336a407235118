import { box, capsule, cone, cylinder, plane, sphere, torus } from '../../../assets/solids';
import { drawable } from '../../core/extraction/scene';
import type { Load } from '../../core/load';
import { lookExtractor } from '../look/look-extractor';
import type { Plugin } from '../../core/plugin';
import { nearest } from '../../core/transform/ancestors';
import { setRotation } from '../space/aiming';
import { Billboard, Orientation } from '../space/orientation';
import { createPlacement, worldPlacement } from '../space/placement';
import { spatialSlot } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { adviseOnSpace } from './advice';
import { reconcileMaterials } from './materials';
import { Mesh } from './mesh';
import { meshExtractor } from './mesh-extractor';

/** Below an entity's shapes, sprite and text. */
const MESH_RANK = -1;

/** Adds meshes, lights and turning in space. */
export function meshes(): Plugin {
  drawable(Mesh, MESH_RANK, (scene) => scene.use(meshExtractor).drawBlended);
  return {
    name: 'meshes',
    side: 'both',
    page: { module: 'tandem-engine/3d/page', export: 'meshRenderer' },
    assets: {
      box: box(),
      sphere: sphere(),
      plane: plane(),
      cylinder: cylinder(),
      cone: cone(),
      torus: torus(),
      capsule: capsule(),
    },
    extractors: [lookExtractor, meshExtractor],
    systems: [{ name: 'animateModels', run: (world) => world.local(findModelCode)?.animate(world) }],
    setup: teachPosesAboutSpace,
    reconcile(world, load) {
      reconcileMaterials(world, load);
      world.local(findModelCode)?.reconcile(world, load);
    },
    advise: process.env.NODE_ENV !== 'production' ? adviseOnSpace : undefined,
  };
}

/** A model's declaration brings the code for spawned models, so that a game without models does not download it. */
export interface ModelSource {
  readonly code?: { animate(world: World): void; reconcile(world: World, load: Load): void };
}

function findModelCode(world: World): ModelSource['code'] {
  return world.assets.declared.map(([, source]) => (source as ModelSource).code).find(Boolean);
}

function teachPosesAboutSpace(world: World): void {
  const placement = createPlacement();
  world.local(spatialSlot).correct = (entity, pose) => {
    const { position, rotation, scale } = worldPlacement(world, entity, placement);
    [pose.x, pose.y, pose.z] = position;
    [pose.scaleX, pose.scaleY, pose.scaleZ] = scale;
    return rotation;
  };
  world.local(spatialSlot).inheritRotation = (entity) => {
    if (!nearest(world, entity, Orientation)) return undefined;
    setRotation(world, entity, worldPlacement(world, entity, placement).rotation);
    return { angle: 0 };
  };
  world.local(spatialSlot).facing = (entity) => {
    const billboard = nearest(world, entity, Billboard);
    return billboard ? [Billboard(world.get(billboard, Billboard))] : [];
  };
}
