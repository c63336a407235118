import type { ModelData } from '../../../assets/models/model-data';
import type { Entity } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import type { Load } from '../../core/load';
import { holdsValues } from '../../core/merge';
import { spawnFor } from '../../core/ownership';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { memoize } from '../../../math/memoize';
import { ModelPart } from '../meshes/mesh';
import { Model } from './model';
import { ModelOutlines, type NodeOutline, noteOutline, outlineOf, pairNodes, tracksOf } from './outline';
import { reconcileAnimator, restLostTracks } from './reconcile-animator';
import { matchNodes } from './reconcile-nodes';
import { renumberLooseParts } from './reconcile-parts';
import { transformOf } from './spawn-node';

/** Brings spawned models into line with their files. */
export function reconcileModels(world: World, load: Load): void {
  const { byAsset, tracks } = world.resource(ModelOutlines);
  for (const name of byAsset.keys()) {
    if (world.assets.has(name)) continue;
    byAsset.delete(name);
    tracks.delete(name);
  }
  for (const [name, { kind }] of world.assets.declared)
    if (kind === 'model' && world.assets.status(name) === 'ready') reconcileModel(world, name, load);
}

/** The outlines that were found to describe a model. */
const trueOutlines = memoize<ModelData, WeakSet<readonly NodeOutline[]>>(() => new WeakSet());
const NO_REFUSAL = { refuse(): void {} };

/** The same for lazy models that were not loaded when a save was, once they are. It is too late to refuse anything. */
export function reconcileLateModels(world: World): void {
  const { byAsset, tracks } = world.resource(ModelOutlines);
  for (const [name, outline] of byAsset) {
    const model = world.assets.valueOf<ModelData>(world.assets.code(name));
    if (!model?.nodes || trueOutlines(model).has(outline)) continue;
    const isSame = isEqualData([outline, tracks.get(name)], [outlineOf(model), tracksOf(model)]);
    if (isSame) trueOutlines(model).add(outline);
    else reconcileModel(world, name, NO_REFUSAL);
  }
}

function reconcileModel(world: World, name: string, load: Pick<Load, 'refuse'>): void {
  const { byAsset, tracks } = world.resource(ModelOutlines);
  const [saved, savedTracks] = [byAsset.get(name), tracks.get(name)];
  const roots = world.query(Model).filter((root) => world.get(root, Model).asset === name);
  if (!saved && !roots.length) return;
  const model = world.assets.get<ModelData>(name);
  const [outline, newTracks] = [outlineOf(model), tracksOf(model)];
  if (saved && !isEqualData(saved, outline)) renumberLooseParts(world, name, roots, saved, outline, load);
  const savedPairs = saved && pairNodes(saved, outline);
  for (const root of roots) {
    const before = saved ?? guessOutline(world, root, outline);
    const pairs = savedPairs ?? pairNodes(before, outline);
    if (!isEqualData(before, outline))
      spawnFor(world, root, () => matchNodes(world, root, model, before, outline, pairs));
    if (savedTracks) restLostTracks(world, root, model, savedTracks, newTracks, pairs);
    reconcileAnimator(world, root, model, load);
  }
  noteOutline(world, name, outline, newTracks);
}

/**
 * Version 1 of saves holds no outline. The model is taken to be unchanged if it has as many nodes. Otherwise each saved
 * node is the first one in the file that has the same parent and is in the same place.
 */
function guessOutline(world: World, root: Entity, outline: readonly NodeOutline[]): readonly NodeOutline[] {
  const entities = world.get(root, Model).nodes.map((ref) => world.deref(ref));
  if (entities.length === outline.length) return outline;
  const free = new Set(outline);
  const guessed: NodeOutline[] = [];
  for (const entity of entities) {
    const parent = entity ? entities.indexOf(world.parent(entity)) : -1;
    const isIt = (node: NodeOutline): boolean =>
      outline[node.parent]?.key === guessed[parent]?.key &&
      holdsValues(world, entity!, Transform, transformOf(node)) &&
      world.has(entity!, ModelPart) === (node.parts.length === 1);
    const found = entity && [...free].find(isIt);
    if (found) free.delete(found);
    guessed.push({ ...(found || { ...outline[0], key: '', path: '' }), parent });
  }
  return guessed;
}
