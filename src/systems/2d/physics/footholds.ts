import type { Entity } from '../../../ecs/entity';
import { ScratchPoint } from '../../../math/point';
import { Character } from './components';
import type { Engine } from './engine';

/** Where a character's ground was before the step. */
export class Foothold {
  /** Of the ground's collider; NaN, which no collider has, if nothing carries the character. */
  handle = NaN;
  readonly at = new ScratchPoint();
  angle = NaN;
}

/** For `world.local`. Every step writes them all before it reads any. */
export const footholds = (): Map<Entity, Foothold> => new Map();

export function noteFootholds(engine: Engine, jumps: ReadonlySet<Entity | null>): void {
  const { world, handles } = engine;
  const { ground } = world.columns(Character);
  const all = world.local(footholds);
  const characters = world.query(Character);
  for (let i = 0; i < characters.length; i++) {
    const e = characters[i];
    let foothold = all.get(e);
    if (!foothold) all.set(e, (foothold = new Foothold()));
    foothold.handle = NaN;
    const collider = engine.colliderOf(ground[e]);
    if (!collider || jumps.has(e) || jumps.has(ground[e]) || jumps.has(handles.shapes.get(ground[e])!.body))
      continue;
    foothold.handle = collider.handle;
    collider.translation(foothold.at);
    foothold.angle = collider.rotation();
  }
  if (all.size === characters.length) return;
  for (const e of all.keys()) if (!world.has(e, Character)) all.delete(e);
}
