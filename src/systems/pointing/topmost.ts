import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { type Point, ScratchPoint } from '../../math/point';
import { ClipRect, clipReach } from '../core/extraction/clip';
import { compareDrawOrder, placingIn } from '../core/extraction/sort-keys';
import { Floating } from '../core/transform/appearance';
import { Transform, createPose } from '../core/transform/transform';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import { HitArea, Pointable } from './components';
import { isShown, isWithin, layerOf } from '../core/transform/ancestors';
import { shapes } from './shapes';
import { type Ray, meet, meetEntity, viewsOf } from './view';

export interface Hit {
  readonly entity: Entity;
  /** The index of the camera's view, the top one being 0. */
  readonly view: number;
}

export interface HitFilter {
  /** Only entities that have this too. */
  readonly with?: AnyComponent;
  /** Neither this entity nor its descendants. */
  readonly except?: Entity | null;
}

const pose = createPose();
const point = new ScratchPoint();
const family: Entity[] = [];

/** The `Pointable` that is drawn on top at a place on the canvas. */
export function topmost(world: World, place: Point, filter: HitFilter = {}): Hit | undefined {
  const pointables = world.query(Pointable, filter.with ?? Transform);
  if (!pointables.length) return undefined;
  const { enabled } = world.columns(Pointable);
  for (const [index, view] of viewsOf(world).entries()) {
    if (!view.holds(place)) continue;
    const rays: Ray[] = [];
    const placing = placingIn(world, view.towardsCamera);
    let best: { entity: Entity; member: Entity } | undefined;
    for (let i = 0; i < pointables.length; i++) {
      const entity = pointables[i];
      if (!enabled[entity] || (filter.except && isWithin(world, entity, filter.except))) continue;
      family[0] = entity;
      for (let at = 0, count = 1; at < count; at++) {
        const member = family[at];
        if (at && world.has(member, Pointable)) continue;
        if (!world.has(member, HitArea)) count = world.hierarchy.appendChildren(member, family, count);
        const layer = layerOf(world, member);
        if (!view.shows(layer) || !isHit(world, member, (rays[layer] ??= view.ray(place, layer)))) continue;
        if (!view.draws(member)) continue;
        if (!best || compareDrawOrder(placing, member, best.member) > 0) best = { entity, member };
      }
    }
    if (best) return { entity: best.entity, view: index };
    if (view.isOpaque) break;
  }
  return undefined;
}

const holderOf = (world: World, entity: Entity): Entity | null =>
  world.has(entity, Floating) ? null : world.parent(entity);

function isHit(world: World, entity: Entity, ray: Ray): boolean {
  if (!world.has(entity, Transform)) return false;
  meetEntity(world, entity, ray, point, pose);
  // An infinite scale would cover everything, and nothing sorts above a NaN.
  const isSound = Number.isFinite(point.x + point.y + pose.z + pose.scaleX + pose.scaleY);
  if (!isSound || !shapes.covers(world, entity, point) || !isShown(world, entity)) return false;
  const { width, height } = world.columns(ClipRect);
  const layer = layerOf(world, entity);
  for (
    let clip = holderOf(world, entity);
    clip && layerOf(world, clip) === layer;
    clip = holderOf(world, clip)
  ) {
    if (!world.has(clip, ClipRect)) continue;
    const [reachX, reachY] = clipReach(worldPose(world, clip, pose), width[clip], height[clip]);
    meet(ray, pose.z, point);
    if (!(Math.abs(point.x - pose.x) <= reachX && Math.abs(point.y - pose.y) <= reachY)) return false;
  }
  return true;
}

/** The topmost `Pointable` under a pointer, or under any place given in CSS pixels from the canvas's top left. */
export function pointableAt(
  world: World,
  at: { readonly canvasX: number; readonly canvasY: number },
): Entity | null {
  return topmost(world, { x: at.canvasX, y: at.canvasY })?.entity ?? null;
}
