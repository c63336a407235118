import type { ModelNode } from '../../../assets/models/model-data';
import { borrowColumns, peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { Visibility } from '../../core/transform/appearance';
import { ModelPart } from '../meshes/mesh';
import { partOf } from '../meshes/mesh-geometry';
import { Morph } from '../meshes/morph';
import type { TrackKind } from './track-kinds';

/** A node's morph weights, which each of its meshes gets. */
export const WEIGHTS_TRACK: TrackKind = {
  mixing: 'numbers',
  rest: ({ nodes, parts }, node) =>
    nodes[node].parts.map((part) => parts[part].morph).find(Boolean)?.weights ?? [],
  open(world) {
    const write = (mesh: Entity, values: Float64Array, at: number, { parts }: ModelNode): void => {
      const isOwn = world.has(mesh, ModelPart) && parts.includes(peekColumns(world, ModelPart).part[mesh]);
      const names = isOwn && partOf(world, mesh)?.morph?.names;
      if (!names) return;
      if (!world.has(mesh, Morph)) world.add(mesh, Morph);
      const weights = borrowColumns(world, Morph).weights[mesh];
      for (let i = 0; i < names.length; i++) weights[names[i]] = values[at + i];
    };
    return (entity, values, at, node) => {
      if (node.parts.length === 1) write(entity, values, at, node);
      else for (const child of world.children(entity)) write(child, values, at, node);
    };
  },
};

export const VISIBLE_TRACK: TrackKind = {
  mixing: 'switch',
  rest: ({ nodes }, node) => [nodes[node].hidden ? 0 : 1],
  open: (world) => (entity, values, at) => {
    const visible = values[at] !== 0;
    const isVisible = !world.has(entity, Visibility) || !!peekColumns(world, Visibility).visible[entity];
    if (visible !== isVisible) world.add(entity, Visibility({ visible }));
  },
};
