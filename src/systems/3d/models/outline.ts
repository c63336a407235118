import type { ModelData, ModelLight, NodePose } from '../../../assets/models/model-data';
import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';

/** What a model's file said of a node. */
export interface NodeOutline extends NodePose {
  /** Stays the same when other nodes come, go or are reordered. */
  readonly key: string;
  /** The same by its ancestors' names, which holds when a namesake comes or goes elsewhere. */
  readonly path: string;
  readonly light: ModelLight | null;
  readonly hidden?: boolean;
  /** The index of its parent, or -1. */
  readonly parent: number;
  readonly parts: readonly number[];
  /** The index of its skin and of each of that skin's joints, if it has one. */
  readonly skin: readonly number[];
}

/** By asset, the nodes that spawned models were last made from or brought into line with. Entries never change. */
export const ModelOutlines = resource(
  'tandem:ModelOutlines',
  { byAsset: data(new Map<string, readonly NodeOutline[]>(), { copy: (byAsset) => new Map(byAsset) }) },
  { traits: ['bookkeeping'] },
);

/** A node's key is its name if no other has that, and otherwise its path and its number among its namesakes there. */
export function outlineOf({ nodes, skins }: ModelData): NodeOutline[] {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
  for (const { name } of nodes) count(name);
  const outline: NodeOutline[] = [];
  for (const { name, parent, position, rotation, scale, parts, skin, light, hidden } of nodes) {
    const numbered = (path: string): string => `${path} ${count(path)}`;
    outline.push({
      key: name && counts.get(name) === 1 ? name : numbered(`${outline[parent]?.key ?? ''}/${name}`),
      path: numbered(`${outline[parent]?.path ?? ''}\n${name}`),
      light: light ? { ...light, color: [...light.color] } : null,
      ...(hidden && { hidden }),
      parent,
      position: [...position],
      rotation: [...rotation],
      scale: [...scale],
      parts: [...parts],
      skin: skin === undefined ? [] : [skin, ...skins[skin].joints],
    });
  }
  return outline;
}
