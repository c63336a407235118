import type { PhysicsHooks, RigidBody as RapierBody } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../../ecs/entity';
import { ScratchPoint } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { BoxIndex } from '../collision/box-index';
import { isDynamic } from './bodies';
import { pairKey } from '../../physics/handle-maps';
import { BodyShape, RigidBody } from './components';
import { type Engine, engineOf } from './engine';
import { Mover, type Obstacle } from './mover';
import { holds } from './one-way';
import { Pool } from './pool';
import { CONTACT_RANGE, FLUSH, Support, hideSeams } from './seams';
import { Track } from './track';

/** Metres. Rapier starts to consider a pair somewhat before it touches. */
const LOOK_AHEAD = 0.1;
/** Metres beyond an edge, and above its floor, at which a body is past that edge. */
const PAST_EDGE = 0.004;
const ABOVE_FLOOR = 0.001;

const velocity = new ScratchPoint();
const vector = new ScratchPoint();
const shift = new ScratchPoint();

const createFilter = (world: World): ContactFilter => new ContactFilter(engineOf(world));

/** Decides before the step which one-way shapes and seams a body passes, as Rapier cannot be asked during it. */
export function filterContacts({ world }: Engine, dt: number): PhysicsHooks {
  return world.local(createFilter).prepare(dt);
}

class ContactFilter {
  /** Whether each pair collides. */
  private readonly verdicts = new Map<number, boolean>();
  private readonly mover: Mover;
  private readonly supports = new Pool(() => new Support());
  private readonly track: Track;
  /** For each shape: 0, 1, or 2 if there may be a seam or a one-way shape near it. */
  private readonly obstaclesNear: Uint8Array;
  /** Their bounds, widened by more than `LOOK_AHEAD`. Empty where every shape counts as near some. */
  private readonly obstacles = new BoxIndex();
  private readonly hooks: PhysicsHooks;

  constructor(private readonly engine: Engine) {
    const { world, owners, rapier } = engine;
    this.mover = new Mover(engine, (shape) => this.isObstacle(shape));
    this.track = new Track(engine);
    this.obstaclesNear = new Uint8Array(world.capacity + 1);
    this.hooks = {
      filterContactPair: (first, second) =>
        this.collides(owners.get(first)!, owners.get(second)!) ? rapier.SolverFlags.COMPUTE_IMPULSE : null,
      filterIntersectionPair: () => false,
    };
  }

  prepare(dt: number): PhysicsHooks {
    const { engine, obstaclesNear } = this;
    const { world, handles, nonFinite, rapier } = engine;
    const { sensor, oneWay } = world.columns(BodyShape);
    const shapes = world.query(BodyShape, Transform);
    this.verdicts.clear();
    this.countObstacles(shapes);
    for (let i = 0; i < shapes.length; i++) {
      const e = shapes[i];
      if (sensor[e] || nonFinite.has(e)) continue;
      const entry = handles.shapes.get(e)!;
      const body = isDynamic(world, entry.body) && engine.bodyOf(entry.body);
      if (!body || body.isSleeping()) continue;
      body.linvel(velocity);
      const travel = hypot(velocity.x, velocity.y) * dt;
      const isFiltered =
        (obstaclesNear[e] > 1 || this.mayRunIntoObstacle(e, travel)) && this.judge(e, body, travel, dt);
      const hooks =
        isFiltered || oneWay[e] ? rapier.ActiveHooks.FILTER_CONTACT_PAIRS : rapier.ActiveHooks.NONE;
      const collider = engine.space.getCollider(entry.handle);
      if (collider.activeHooks() !== hooks) collider.setActiveHooks(hooks);
    }
    return this.hooks;
  }

  /** Whether a shape can be one-way, or have a seam. */
  private isObstacle(shape: Entity): boolean {
    const { world, handles } = this.engine;
    const { sensor, oneWay } = world.columns(BodyShape);
    const entry = handles.shapes.get(shape);
    return !!entry && !sensor[shape] && (!!oneWay[shape] || !isDynamic(world, entry.body));
  }

  /** Whether a shape may reach one in this tick that `obstaclesNear` does not count. */
  private mayRunIntoObstacle(shape: Entity, travel: number): boolean {
    if (!(travel > LOOK_AHEAD)) return false;
    return this.obstacles.search(this.track.follow(shape).bounds.grow(travel)) > 0;
  }

  /** Where bodies outnumber obstacles, as in a heap, a search around each obstacle spares most bodies theirs. */
  private countObstacles(shapes: readonly Entity[]): void {
    const { engine, obstaclesNear, track } = this;
    const { world, broadPhase } = engine;
    const { oneWay } = world.columns(BodyShape);
    const bodyCount = world.query(RigidBody).length;
    let obstacleCount = 0;
    for (let i = 0; i < shapes.length && obstacleCount < bodyCount; i++) {
      obstacleCount += Number(this.isObstacle(shapes[i]));
    }
    const isHeap = obstacleCount < bodyCount;
    this.obstacles.clear();
    for (let i = 0; i < shapes.length; i++) obstaclesNear[shapes[i]] = isHeap ? 0 : 2;
    for (let i = 0; isHeap && i < shapes.length; i++) {
      if (!this.isObstacle(shapes[i])) continue;
      const { bounds, figure } = track.follow(shapes[i]);
      const count = broadPhase.search(shapes[i], bounds.grow(2 * LOOK_AHEAD));
      this.obstacles.add(bounds);
      const isEnough = oneWay[shapes[i]] || figure.pieces.length > 1;
      for (let j = 0; j < count; j++) {
        const other = broadPhase.found[j];
        obstaclesNear[other] = isEnough || obstaclesNear[other] ? 2 : 1;
      }
    }
  }

  private collides(a: Entity, b: Entity): boolean {
    const { world, handles } = this.engine;
    const { oneWay } = world.columns(BodyShape);
    const key = pairKey(a, b);
    return this.verdicts.get(key) ?? (!(oneWay[a] || oneWay[b]) || handles.contacts.has(key));
  }

  /** Returns whether Rapier has to ask about this shape's pairs. Its body's velocity is in `velocity`. */
  private judge(e: Entity, body: RapierBody, travel: number, dt: number): boolean {
    const { mover, supports, verdicts } = this;
    mover.begin(e);
    const near = mover.near(travel + LOOK_AHEAD);
    this.judgeOneWays(near, dt);
    hideSeams(mover, near, supports);

    let isFiltered = false;
    let hasStepped = false;
    for (let i = 0; i < near.length; i++) {
      const { entity } = near.at(i).piece;
      if (near.at(i).hidden && isWhollyHidden(near, entity)) {
        verdicts.set(pairKey(e, entity), false);
        isFiltered = true;
      } else hasStepped ||= dt > 0 && this.stepOver(near.at(i), body, dt);
    }
    // Without hooks, Rapier would use its contact from before so small a move again.
    return isFiltered || hasStepped;
  }

  /** Hides the one-way shapes that the body passes through. */
  private judgeOneWays(near: Pool<Obstacle>, dt: number): void {
    const { engine, mover, verdicts } = this;
    // The pieces of one shape are listed together.
    for (let from = 0, to = 0; from < near.length; from = to) {
      let nearest = near.at(from);
      const { entity, oneWay } = nearest.piece;
      for (; to < near.length && near.at(to).piece.entity === entity; to++) {
        if (near.at(to).gap.distance < nearest.gap.distance) nearest = near.at(to);
      }
      if (!oneWay) continue;
      const isHeld = holds(engine, mover, near, nearest, dt);
      verdicts.set(pairKey(mover.entity, entity), isHeld);
      for (let i = from; i < to; i++) near.at(i).hidden = !isHeld;
    }
  }

  /**
   * Helps a body over an edge that is flush with its floor, on a shape that must go on colliding: the foot of a
   * slope, or a seam within one shape. It is set just past the edge, where Rapier finds the face and not the edge.
   */
  private stepOver({ piece, gap }: Obstacle, body: RapierBody, dt: number): boolean {
    const { mover, supports } = this;
    if (gap.distance >= CONTACT_RANGE) return false;
    piece.body?.linvel(vector);
    const vx = velocity.x - (piece.body ? vector.x : 0);
    const vy = velocity.y - (piece.body ? vector.y : 0);
    for (let i = 0; i < supports.length; i++) {
      const { obstacle, normal, level } = supports.at(i);
      const upward = gap.normal.x * normal.x + gap.normal.y * normal.y;
      if (obstacle.piece === piece || upward > 0.9 || upward < -0.5) continue;
      if (gap.point.x * normal.x + gap.point.y * normal.y > level + FLUSH) continue;
      const speed = vx * normal.y - vy * normal.x;
      const closing = -speed * (gap.normal.x * normal.y - gap.normal.y * normal.x);
      if (!(closing > 0 && closing * dt >= gap.distance)) continue;

      const ahead = (Math.max(gap.distance, 0) + PAST_EDGE) * Math.sign(speed);
      const lift = Math.max(level + ABOVE_FLOOR - mover.lowest(normal), 0);
      if (lift > CONTACT_RANGE) continue;
      shift.x = normal.y * ahead + normal.x * lift;
      shift.y = normal.y * lift - normal.x * ahead;
      const after = mover.gapAfter(shift, piece).normal;
      if (!(after.x * normal.x + after.y * normal.y > upward + 0.05)) continue;
      body.translation(vector);
      vector.x += shift.x;
      vector.y += shift.y;
      body.setTranslation(vector, false);
      this.engine.space.propagateModifiedBodyPositionsToColliders();
      return true;
    }
    return false;
  }
}

function isWhollyHidden(near: Pool<Obstacle>, entity: Entity): boolean {
  for (let i = 0; i < near.length; i++)
    if (near.at(i).piece.entity === entity && !near.at(i).hidden) return false;
  return true;
}
