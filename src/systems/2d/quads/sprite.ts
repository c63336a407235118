import type { Texture } from '../../../assets/source';
import { peekColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { type Drawer, type DrawnBox, drawable } from '../../core/extraction/scene';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { RANK } from '../../core/quads/quad-writer';
import { createSpriteDrawer } from './sprite-drawer';
import { spriteHeight, spriteSchema, spriteWidth } from './sprite-schema';

/** Shows an image, or a part of one. */
export const Sprite = drawable(
  component('tandem:Sprite', spriteSchema, { with: [Transform], traits: ['retainable'] }),
  RANK.sprite,
  (scene): Drawer => createSpriteDrawer(scene, scene.world.table(Sprite), peekColumns(scene.world, Sprite)),
  measure,
);

function measure(world: World, e: number, out: DrawnBox): boolean {
  const { image, width, height, regionWidth, regionHeight, anchorX, anchorY } = peekColumns(world, Sprite);
  const texture = world.assets.valueOf<Texture>(image[e]);
  if (!texture) return false;
  const across = regionWidth[e] || texture.width;
  const down = regionHeight[e] || texture.height;
  out.width = spriteWidth(width[e], height[e], across, down);
  out.height = spriteHeight(width[e], height[e], across, down);
  out.x = -anchorX[e] * out.width;
  out.y = (1 - anchorY[e]) * out.height;
  return true;
}
