import type { ModelLight, ModelNode, NodePose } from '../../../assets/models/model-data';
import type { ComponentInit } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { childOf } from '../../../ecs/hierarchy';
import { toSrgb } from '../../../math/linear-color';
import { clamp } from '../../../math/scalar';
import { Camera } from '../../core/camera/camera';
import { Visibility } from '../../core/transform/appearance';
import { type Pose, Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { DirectionalLight, PointLight, SpotLight } from '../lights/lights';
import { ModelPart, Skin } from '../meshes/mesh';
import { Orientation } from '../space/orientation';
import { Model, dataOf } from './model';

export function transformOf({
  position: [x, y, z],
  scale: [scaleX, scaleY, scaleZ],
}: NodePose): Partial<Pose> {
  return { x, y, z, scaleX, scaleY, scaleZ };
}

export function orientationOf({ rotation: [x, y, z, w] }: NodePose): Record<'x' | 'y' | 'z' | 'w', number> {
  return { x, y, z, w };
}

export function spawnNode(world: World, node: ModelNode, parent: Entity): Entity {
  const entity = world.spawn(childOf(parent), Transform(transformOf(node)), Orientation(orientationOf(node)));
  if (node.hidden) world.add(entity, Visibility({ visible: false }));
  if (node.light) world.add(entity, lightComponent(node.light));
  if (node.camera) world.add(entity, Camera({ ...node.camera, active: false }));
  return entity;
}

/** Makes `holder` draw one of a node's parts. It is the node's own entity, or its child if there are several parts. */
export function givePart(
  world: World,
  root: Entity,
  holder: Entity,
  part: number,
  { skin }: ModelNode,
): void {
  const { asset, nodes } = world.get(root, Model);
  world.add(holder, ModelPart({ model: asset, part }));
  if (skin === undefined) return world.remove(holder, Skin);
  const joints = dataOf(world, root).skins[skin].joints.map((joint) => nodes[joint]);
  world.add(holder, Skin({ skin, joints }));
}

export function lightComponent({
  type,
  color,
  intensity,
  range,
  innerAngle,
  outerAngle,
}: ModelLight): ComponentInit {
  // A component's colour has eight bits a channel, so its brightness goes into the intensity.
  const peak = Math.max(...color);
  const bytes = color.map((part) => Math.round(255 * toSrgb(clamp(part / peak || 0, 0, 1))));
  const glow = { color: (bytes[0] << 16) | (bytes[1] << 8) | bytes[2], intensity: intensity * peak };
  if (type === 'directional') return DirectionalLight(glow);
  const lamp = { ...glow, constant: 0, linear: 0, quadratic: 1, range };
  return type === 'point' ? PointLight(lamp) : SpotLight({ ...lamp, innerAngle, outerAngle });
}
