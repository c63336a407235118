import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { i32 } from '../../ecs/fields';
import { Child } from '../../ecs/hierarchy';
import { usageError } from '../../errors';
import { Persistent } from '../core/persistent';
import { nearest } from '../core/transform/ancestors';
import { Layer } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import { spatialSlot, worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import { type OpenScene, SceneState, lowestRunning } from './state';

/** Put on late, when another scene starts to spawn. Until then the order of spawning tells the owner. */
const SceneMember = component('tandem:SceneMember', { scene: i32() });

/** Removal hooks may spawn what must go too, but not for ever. */
const MAX_SWEEPS = 100;

function stampNewcomers(world: World): void {
  const state = world.resource(SceneState);
  const { entities } = world;
  const { maker, spawnMark } = state;
  state.spawnMark = entities.spawned;
  if (!maker || spawnMark === entities.spawned) return;
  for (let e = 1 as Entity; e <= entities.highest; e++) {
    if (entities.alive[e] && entities.spawnOrder[e] >= spawnMark) world.add(e, SceneMember({ scene: maker }));
  }
}

function claimTimers(world: World): void {
  const state = world.resource(SceneState);
  const { lastId } = world.timers;
  const { maker, timerMark, stack } = state;
  state.timerMark = lastId;
  const open = stack.find(({ id }) => id === maker);
  if (!open || timerMark === lastId) return;
  for (let id = timerMark + 1; id <= lastId; id++) open.timers.push(id);
  open.timers = open.timers.filter((id) => world.timers.remaining(id) !== null);
}

/** For use within `actAs`. */
export function cancelTimers(world: World, open: OpenScene): void {
  claimTimers(world);
  for (const id of open.timers) world.timers.cancel(id);
}

function setMaker(world: World, id: number): void {
  const state = world.resource(SceneState);
  if (state.maker === id) return;
  stampNewcomers(world);
  claimTimers(world);
  state.maker = id;
}

/** Runs a scene's code. What is spawned outside any scene's code belongs to the lowest running scene. */
export function actAs<T>(world: World, id: number, work: () => T): T {
  setMaker(world, id);
  const result = work();
  const { stack } = world.resource(SceneState);
  setMaker(world, stack[lowestRunning(stack)]?.id ?? 0);
  return result;
}

/** Runs a plugin's work as if the scene that `owner` belongs to did it. */
export function actFor(world: World, owner: Entity | null, work: () => void): void {
  const { maker } = world.resource(SceneState);
  setMaker(world, owner ? makerOf(world, owner) : 0);
  work();
  setMaker(world, maker);
}

/** The id of the scene that spawned an entity, or 0. */
function makerOf(world: World, entity: Entity): number {
  const { maker, spawnMark } = world.resource(SceneState);
  if (world.entities.spawnOrder[entity] >= spawnMark) return maker;
  return world.has(entity, SceneMember) ? world.get(entity, SceneMember).scene : 0;
}

function isKept(world: World, entity: Entity | null): boolean {
  return !!nearest(world, entity, Persistent);
}

/** Takes persistent entities off the parents that are about to go, and leaves them where they are in the world. */
function rescuePersistent(world: World, members: ReadonlySet<Entity>): void {
  for (const e of world.query(Persistent, Child)) {
    let above = world.parent(e);
    if (isKept(world, above)) continue;
    while (above && !members.has(above)) above = world.parent(above);
    if (!above) continue;
    detachInPlace(world, e);
  }
}

/** Gives an entity what it inherits of place, rotation and layer, and takes it off its parent. */
function detachInPlace(world: World, entity: Entity): void {
  const layered = nearest(world, entity, Layer);
  if (layered) world.add(entity, Layer(world.get(layered, Layer)));
  if (nearest(world, entity, Transform)) {
    world.add(entity, Transform);
    const pose = worldPose(world, entity);
    const turn = world.local(spatialSlot).inheritRotation?.(entity);
    world.set(entity, Transform, { ...pose, ...turn });
  }
  world.setParent(entity, null);
}

/** For use within `actAs`. */
export function despawnMembers(world: World, { id, name }: OpenScene): void {
  const { scene } = world.columns(SceneMember);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    stampNewcomers(world);
    const members = world.query(SceneMember).filter((e) => scene[e] === id);
    if (!members.length) return;
    rescuePersistent(world, new Set(members));
    for (const e of members) {
      if (isKept(world, e)) world.remove(e, SceneMember);
      else world.despawn(e);
    }
  }
  throw usageError(
    `The scene "${name}" cannot exit: an onRemoved hook keeps spawning. Make what it spawns Persistent.`,
  );
}

/** The name of the scene that an entity ends with, or null. */
export function sceneOf(world: World, entity: Entity): string | null {
  if (!world.isAlive(entity) || isKept(world, entity)) return null;
  const id = makerOf(world, entity);
  return world.resource(SceneState).stack.find((open) => open.id === id)?.name ?? null;
}
