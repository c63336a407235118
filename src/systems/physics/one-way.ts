import type { PhysicsHooks } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../ecs/entity';
import { hypot } from '../../math/scalar';
import { pairKey } from './books';
import { BodyShape } from './components';
import type { Engine } from './engine';
import { figureAt } from './geometry';

/** Metres that a body may have sunk into a platform and still count as on top of it. */
const SINKING = 0.05;
/** The cosine of the steepest side that counts as a top. */
const LEAST_UPWARD = 0.5;
/** Metres. Rapier starts to consider a pair somewhat before it contacts. */
const LOOK_AHEAD = 0.1;

/** Decides before the step which one-way shapes hold which bodies, as Rapier cannot be asked during it. */
export function oneWayHooks(engine: Engine, dt: number): PhysicsHooks {
  const { world, books, owners, rapier } = engine;
  const { oneWay } = world.columns(BodyShape);
  const verdicts = new Map<number, boolean>();

  if (world.query(BodyShape).some((e) => oneWay[e])) {
    books.shapes.forEach((_, e) => judgeAround(engine, e, dt, verdicts));
  }
  return {
    filterContactPair(first, second) {
      const key = pairKey(owners.get(first)!, owners.get(second)!);
      return (verdicts.get(key) ?? books.contacts.has(key)) ? rapier.SolverFlags.COMPUTE_IMPULSE : null;
    },
    filterIntersectionPair: () => true,
  };
}

function judgeAround(engine: Engine, e: Entity, dt: number, verdicts: Map<number, boolean>): void {
  const { world, space, books, owners } = engine;
  const body = engine.bodyOf(books.shapes.get(e)!.body);
  if (!body?.isDynamic() || body.isSleeping()) return;
  const collider = engine.colliderOf(e)!;
  const { oneWay } = world.columns(BodyShape);
  const velocity = body.linvel();
  const ahead = hypot(velocity.x, velocity.y) * dt + LOOK_AHEAD;
  const reach = figureAt(engine, e).extent + ahead;
  const platforms: Entity[] = [];
  space.collidersWithAabbIntersectingAabb(collider.translation(), { x: reach, y: reach }, ({ handle }) => {
    const other = owners.get(handle);
    if (other && other !== e && oneWay[other]) platforms.push(other);
    return true;
  });
  for (const other of platforms) {
    const platform = engine.colliderOf(other)!;
    const contact = platform.contactCollider(collider, reach);
    const key = pairKey(e, other);
    const closing = (engine.parentOf(other)?.linvel().y ?? 0) - velocity.y;
    const isAbove =
      !!contact &&
      contact.normal1.y > LEAST_UPWARD &&
      contact.distance > -SINKING - Math.max(closing, 0) * dt;
    verdicts.set(key, isAbove || books.contacts.has(key));
  }
}
