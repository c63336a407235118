import type { ModelCamera, ModelData, ModelLight, NodePose } from '../../../assets/models/model-data';
import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { pairUp } from '../../core/pairing';
import type { World } from '../../core/world';

/** What a model's file said of a node. */
export interface NodeOutline extends NodePose {
  /** Stays the same when other nodes come, go or are reordered. */
  readonly key: string;
  /** The same by its ancestors' names, which holds when a namesake comes or goes elsewhere. */
  readonly path: string;
  readonly light: ModelLight | null;
  readonly camera?: ModelCamera;
  readonly hidden?: boolean;
  /** The index of its parent, or -1. */
  readonly parent: number;
  readonly parts: readonly number[];
  /** The name of each part's material. */
  readonly materials?: readonly string[];
  /** The index of its skin and of each of that skin's joints, if it has one. */
  readonly skin: readonly number[];
}

/** By clip and then by node, a bit for each of `PROPERTIES` that the clip moves. */
export type TrackOutline = ReadonlyMap<string, Uint8Array>;

export const PROPERTIES = ['position', 'rotation', 'scale', 'weights', 'visible'] as const;

/** By asset, the nodes and tracks that spawned models were last made from or brought into line with. Entries never change. */
export const ModelOutlines = resource(
  'tandem:ModelOutlines',
  {
    byAsset: data(new Map<string, readonly NodeOutline[]>(), { copy: (byAsset) => new Map(byAsset) }),
    tracks: data(new Map<string, TrackOutline>(), { copy: (tracks) => new Map(tracks) }),
  },
  { traits: ['bookkeeping'] },
);

export function noteOutline(
  world: World,
  name: string,
  nodes: readonly NodeOutline[],
  tracks: TrackOutline,
): void {
  const outlines = world.resource(ModelOutlines);
  outlines.byAsset.set(name, nodes);
  outlines.tracks.set(name, tracks);
}

export function tracksOf({ animations, nodes }: ModelData): TrackOutline {
  const outline = new Map<string, Uint8Array>();
  for (const [name, { tracks }] of animations) {
    const bits = new Uint8Array(nodes.length);
    for (const { node, property } of tracks) bits[node] |= 1 << PROPERTIES.indexOf(property);
    outline.set(name, bits);
  }
  return outline;
}

/** A node's key is its name if no other has that, and otherwise its path and its number among its namesakes there. */
export function outlineOf({ nodes, skins, parts: allParts }: ModelData): NodeOutline[] {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
  for (const { name } of nodes) count(name);
  const outline: NodeOutline[] = [];
  for (const { name, parent, position, rotation, scale, parts, skin, light, camera, hidden } of nodes) {
    const numbered = (path: string): string => `${path} ${count(path)}`;
    outline.push({
      key: name && counts.get(name) === 1 ? name : numbered(`${outline[parent]?.key ?? ''}/${name}`),
      path: numbered(`${outline[parent]?.path ?? ''}\n${name}`),
      light: light ? { ...light, color: [...light.color] } : null,
      ...(camera && { camera: { ...camera } }),
      ...(hidden && { hidden }),
      parent,
      position: [...position],
      rotation: [...rotation],
      scale: [...scale],
      parts: [...parts],
      materials: parts.map((part) => allParts[part].materialName),
      skin: skin === undefined ? [] : [skin, ...skins[skin].joints],
    });
  }
  return outline;
}

type NodeKeys = { index: number } & Record<'named' | 'key' | 'path' | 'placed', string>;

/** For each node of `after`, its index in `before`, or -1. Places tell namesakes apart, and find nodes that were renamed. */
export function pairNodes(before: readonly NodeOutline[], after: readonly NodeOutline[]): number[] {
  const numbers = new Map<string, number>();
  const numberOf = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size + 1).size;
  const describe = (nodes: readonly NodeOutline[]): NodeKeys[] => {
    const places: number[] = [];
    return nodes.map(({ key, path, parent, position, rotation, scale, parts }, index) => {
      const place = (places[index] = numberOf([places[parent], position, rotation, scale].join()));
      const name = path.slice(path.lastIndexOf('\n'), path.lastIndexOf(' '));
      // A node without a key is one of which nothing is known.
      return { index, key, path, named: key && place + name, placed: key && `${place} ${parts.length}` };
    });
  };
  return pairUp(describe(before), describe(after), [
    ({ named }) => named,
    ({ key }) => key,
    ({ path }) => path,
    ({ placed }) => placed,
  ]).map((old) => old?.index ?? -1);
}
