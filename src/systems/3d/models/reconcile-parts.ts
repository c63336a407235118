import type { ModelNode } from '../../../assets/models/model-data';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { childOf } from '../../../ecs/hierarchy';
import { isEqualData } from '../../../ecs/plain-data';
import type { Load } from '../../core/load';
import { pairUp } from '../../core/pairing';
import type { World } from '../../core/world';
import { partBehind } from '../meshes/geometry-field';
import { Mesh, ModelPart, Skin } from '../meshes/mesh';
import { modelCodeOf } from '../meshes/mesh-geometry';
import { Morph } from '../meshes/morph';
import { Model } from './model';
import { type NodeOutline, pairNodes } from './outline';
import { givePart } from './spawn-node';

/** For each part of a node, its index among the parts that the node had, or -1. Materials count first, and then order. */
function pairParts(old: NodeOutline | undefined, node: NodeOutline): number[] {
  const [before, after] = [old, node].map(
    (each) => each?.parts.map((_, index) => ({ index, material: each.materials?.[index] })) ?? [],
  );
  return pairUp(before, after, [({ material }) => material, () => true]).map((part) => part?.index ?? -1);
}

/** The children that draw a node's parts, by ascending part. */
export function partsUnder(world: World, entity: Entity, nodes: ReadonlySet<Entity | null>): Entity[] {
  const { part } = peekColumns(world, ModelPart);
  const children = world.children(entity).filter((child) => !nodes.has(child) && world.has(child, ModelPart));
  return children.sort((a, b) => part[a] - part[b]);
}

/** Gives a node's entity the parts that it has now, and returns those of its `children` that are left over. */
export function matchParts(
  world: World,
  root: Entity,
  entity: Entity,
  children: readonly Entity[],
  old: NodeOutline | undefined,
  outline: NodeOutline,
  node: ModelNode,
): Entity[] {
  const { part: numbers } = peekColumns(world, ModelPart);
  const oldHolders = old?.parts.map((part, index, { length }) => {
    if (length === 1) return world.has(entity, ModelPart) ? entity : undefined;
    // A guessed outline has the present numbers, so only the order tells.
    return children.length === length ? children[index] : children.find((child) => numbers[child] === part);
  });
  const holders = pairParts(old, outline).map((oldIndex, index) => {
    const from = oldHolders?.[oldIndex];
    // The game has despawned it, or taken it elsewhere.
    if (oldIndex >= 0 && !from) return undefined;
    const holder =
      node.parts.length === 1 ? entity : from && from !== entity ? from : world.spawn(childOf(entity));
    givePart(world, root, holder, node.parts[index], node);
    if (from && from !== holder) copyLook(world, from, holder);
    return holder;
  });
  if (!holders.includes(entity) && world.has(entity, ModelPart))
    world.remove(entity, Morph, Skin, ModelPart, Mesh);
  return children.filter((child) => !holders.includes(child));
}

function copyLook(world: World, from: Entity, to: Entity): void {
  if (!world.has(from, Mesh)) return world.remove(to, Mesh);
  const { material, color, castsShadow, receivesShadow } = world.get(from, Mesh);
  world.set(to, Mesh, { material, color, castsShadow, receivesShadow });
  if (world.has(from, Morph)) world.add(to, Morph(world.get(from, Morph)));
}

/** Keeps the shapes of a model's meshes that belong to none of its `roots`: copies, and what the game has detached. */
export function renumberLooseParts(
  world: World,
  name: string,
  roots: readonly Entity[],
  before: readonly NodeOutline[],
  after: readonly NodeOutline[],
  load: Pick<Load, 'refuse'>,
): void {
  const moves = new Map<number, { part: number; keepsSkin: boolean }>();
  pairNodes(before, after).forEach((oldIndex, index) => {
    const [old, node] = [before[oldIndex], after[index]];
    pairParts(old, node).forEach((from, to) => {
      if (from < 0 || moves.has(old.parts[from])) return;
      moves.set(old.parts[from], { part: node.parts[to], keepsSkin: isEqualData(old.skin, node.skin) });
    });
  });
  const nodes = new Set(roots.flatMap((root) => world.get(root, Model).nodes.map((ref) => world.deref(ref))));
  const owned = new Set(
    [...nodes].flatMap((node) => (node ? [node, ...partsUnder(world, node, nodes)] : [])),
  );
  const code = world.assets.code(name);
  for (const mesh of world.query(Mesh).filter((mesh) => modelCodeOf(world, mesh) === code)) {
    const isCopy = !world.has(mesh, ModelPart);
    if (!isCopy && owned.has(mesh)) continue;
    const { part } = isCopy
      ? partBehind(world.assets, peekColumns(world, Mesh).geometry[mesh])!
      : world.get(mesh, ModelPart);
    const move = moves.get(part);
    if (!move) {
      const node = before.find(({ parts }) => parts.includes(part));
      load.refuse(`the mesh "${name}#${part}"${node ? ` of the node "${node.key}"` : ''}`);
      world.remove(mesh, Morph, Skin, ModelPart, Mesh);
    } else if (isCopy) world.set(mesh, Mesh, { geometry: `${name}#${move.part}` });
    else {
      world.set(mesh, ModelPart, { part: move.part });
      if (!move.keepsSkin) world.remove(mesh, Skin);
    }
  }
}
