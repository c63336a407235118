import type { Entity } from '../../../ecs/entity';
import type { Columns } from '../../../ecs/schema';
import type { Vec3 } from '../../../math/rotation';
import { distance, lerp } from '../../../math/vec3';
import { ChaseTarget } from '../../agents/agents';
import type { World } from '../../core/world';
import { worldPosition } from '../space/aiming';
import { Chase3D, NavAgent, type Plan, WalkTo3D, type orderFields } from './agents';
import { bodyOf } from './body';
import type { Mover } from './mover';
import { carryOver, isAskedFor, makePlan, mendPlan } from './planning';
import { cornersOf } from './route';
import { type Spot, levelDistance } from './surface';

const { lost: LOST, moving: MOVING, arrived: ARRIVED } = Chase3D.fields.state.codes;
/** Seconds between an agent's looks for a better way. Agents take turns, so that a crowd's searches are spread out. */
const RETHINK = 0.5;
/** Of a cell: how near to a place is as good as on it. */
const TOUCH = 0.1;
/** In cells: how far the surface's edge may be off. */
const BODY_SLACK = 1.5;

type Orders = Columns<typeof orderFields>;

/** Works out the velocity that each agent wants, for one run of the system. */
export class Navigator {
  readonly arrivals: { entity: Entity; reached: boolean }[] = [];
  private readonly marked: Entity[];
  private readonly plans: (Plan | null)[];
  private readonly period: number;

  constructor(private readonly world: World) {
    const { spawnOrder } = world.entities;
    // In the local part, a plugin's own queries pass over shared entities.
    this.marked = [...new Set([...world.shared.query(ChaseTarget), ...world.query(ChaseTarget)])];
    this.marked.sort((a, b) => spawnOrder[a] - spawnOrder[b]);
    this.plans = world.columns(NavAgent).plan;
    this.period = Math.ceil(world.tickRate * RETHINK);
  }

  walk(mover: Mover): void {
    const { entity: e } = mover;
    const orders = this.world.columns(WalkTo3D);
    const goal: Vec3 = [orders.x[e], orders.y[e], orders.z[e]];
    const plan = this.plans[e];
    const options = { closest: !!orders.closest[e], maxCost: orders.maxCost[e] };
    // Where a plan falls short, a new goal may be in reach, and to arrive by the old one would be for good.
    if (plan && !plan.reached && !isAskedFor(plan, goal, options)) this.plans[e] = null;
    const end =
      mover.spot && (this.keepPlan(mover, orders, goal, false) ?? this.plan(mover, orders, [goal])[0]);
    orders.blocked[e] = Number(!end);
    if (end && !this.head(mover, orders, end))
      this.arrivals.push({ entity: e, reached: this.plans[e]!.reached });
  }

  chase(mover: Mover): void {
    const { world } = this;
    const { entity: e } = mover;
    const orders = world.columns(Chase3D);
    const { target, quarry, state } = orders;
    const targets = world.isAlive(target[e]) ? [target[e]] : this.marked.filter((other) => other !== e);
    state[e] = LOST;
    if (!mover.spot || !targets.length) {
      quarry[e] = 0 as Entity;
      return;
    }
    const isKnown = targets.includes(quarry[e]);
    let end = isKnown
      ? this.keepPlan(mover, orders, worldPosition(world, quarry[e]), targets.length > 1)
      : undefined;
    if (end === undefined) {
      const [spot, index] = this.plan(
        mover,
        orders,
        targets.map((one) => worldPosition(world, one)),
      );
      [end, quarry[e]] = [spot, targets[index]];
    }
    if (!end) return;
    state[e] = this.head(mover, orders, end) ? MOVING : this.plans[e]!.reached ? ARRIVED : LOST;
    if (state[e] !== MOVING) mover.facing = worldPosition(world, quarry[e]);
  }

  /** The end of the agent's plan, false while it is known to have no way, or undefined if it must plan again. */
  private keepPlan(mover: Mover, orders: Orders, goal: Vec3, hasChoice: boolean): Spot | false | undefined {
    const { entity: e, spot } = mover;
    const { surface } = mover.level!;
    let plan = this.plans[e];
    if (plan && plan.digest !== surface.digest)
      plan = this.plans[e] = plan.reached || mover.isChasing ? carryOver(surface, plan) : null;
    if (!plan) return undefined;
    if ((this.world.tick + e) % this.period === 0) {
      const options = { closest: !!orders.closest[e], maxCost: orders.maxCost[e] };
      if (hasChoice || plan.mended || !plan.corridor.length || !isAskedFor(plan, goal, options))
        return undefined;
    }
    if (!plan.corridor.length) return false;
    const mended = mendPlan(surface, plan, spot!, goal);
    if (mended) this.plans[e] = mended[0];
    return mended?.[1];
  }

  private plan(mover: Mover, orders: Orders, goals: Vec3[]): [end: Spot | false, goal: number] {
    const { entity: e, spot } = mover;
    const { surface } = mover.level!;
    const [plan, index] = makePlan(surface, spot!, goals, {
      closest: !!orders.closest[e],
      maxCost: orders.maxCost[e],
    });
    this.plans[e] = plan;
    return [plan.corridor.length > 0 && surface.on(plan.corridor.at(-1)!, goals[index]), index];
  }

  /** Aims the agent at its next corner. Returns false if it has arrived instead. */
  private head(mover: Mover, { speed, stopDistance }: Orders, end: Spot): boolean {
    const { entity: e, spot } = mover;
    const { surface } = mover.level!;
    const corners = cornersOf(surface, this.plans[e]!.corridor, spot!.point, end.point);
    const touch = surface.settings.cellSize * TOUCH;
    let remaining = -stopDistance[e];
    for (let i = 1; i < corners.length; i++)
      remaining += levelDistance(corners[i - 1].point, corners[i].point);
    if (remaining <= touch || this.isAtWall(mover, end)) return false;
    const { point } = corners.find(({ point }) => levelDistance(point, spot!.point) > touch) ?? end;
    const rate = Math.min(speed[e], remaining / this.world.dt) / (levelDistance(point, spot!.point) || 1);
    mover.x = (point[0] - spot!.point[0]) * rate;
    mover.z = (point[2] - spot!.point[2]) * rate;
    mover.remaining = remaining;
    return true;
  }

  /** The surface's edge may be a little too near to a wall for a body, which would then never arrive there. */
  private isAtWall({ entity, spot, level }: Mover, end: Spot): boolean {
    const reach = level!.surface.settings.cellSize * BODY_SLACK;
    const gap = distance(spot!.point, end.point);
    if (gap > reach || (!bodyOf(this.world, entity) && this.world.columns(NavAgent).moves[entity]))
      return false;
    return !level!.surface.line(spot!, lerp(spot!.point, end.point, reach / gap));
  }
}
