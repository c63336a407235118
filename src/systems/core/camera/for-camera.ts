import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { entity } from '../../../ecs/fields';
import { type Drawer, type Extractor, type RenderScene, drawable } from '../extraction/scene';
import { layerOf, nearest } from '../transform/ancestors';
import { Transform } from '../transform/transform';
import type { World } from '../world';
import { type ActiveCamera, Camera, drawsLayer } from './camera';

/**
 * Gives a HUD to one camera, in whose picture its `Anchor` then holds it. If that camera draws the entity's layer, no
 * other draws the entity and its descendants.
 */
export const ForCamera = drawable(
  component('tandem:ForCamera', { camera: entity() }, { with: [Transform], traits: ['animated'] }),
  0,
  // It draws nothing; being drawable is how it brings its code with it.
  (scene) => {
    scene.use({ create: () => new CameraFilter(scene) });
    return () => {};
  },
);

/** The camera that the `ForCamera` at or above an entity names. */
export function cameraFor(world: World, entity: Entity): Entity | null {
  const holder = nearest(world, entity, ForCamera);
  const camera = holder && world.columns(ForCamera).camera[holder];
  return camera && world.has(camera, Camera) ? camera : null;
}

/** The one camera that may draw an entity, or null if any may. */
export function soleCamera(world: World, entity: Entity): Entity | null {
  const camera = cameraFor(world, entity);
  return camera && drawsLayer(world.get(camera, Camera), world.layers[layerOf(world, entity)])
    ? camera
    : null;
}

class CameraFilter implements Extractor {
  /** By entity: its sole camera, or 0. */
  private readonly owners: Uint32Array;
  private readonly family: Entity[] = [];
  private camera: Entity | null = null;

  constructor(private readonly scene: RenderScene) {
    this.owners = new Uint32Array(scene.world.capacity + 1);
  }

  beginFrame(): void {
    const { owners, family } = this;
    const { world } = this.scene;
    const holders = world.query(ForCamera);
    if (holders.length) owners.fill(0, 0, world.entities.highest + 1);
    for (const holder of holders) {
      const camera = soleCamera(world, holder);
      if (!camera) continue;
      family[0] = holder;
      for (let at = 0, count = 1; at < count; at++) {
        if (at && world.has(family[at], ForCamera)) continue;
        owners[family[at]] = camera;
        count = world.hierarchy.appendChildren(family[at], family, count);
      }
    }
  }

  describeCamera({ entity }: ActiveCamera): void {
    this.camera = entity;
  }

  wrapDrawer(draw: Drawer): Drawer {
    const { owners } = this;
    if (!this.scene.world.table(ForCamera).count) return draw;
    return (entities, from, to) => {
      for (let start = from, end = from; start < to; start = end) {
        const owner = owners[entities[start]];
        while (end < to && owners[entities[end]] === owner) end++;
        if (!owner || owner === this.camera) draw(entities, start, end);
      }
    };
  }
}
