import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { ScratchPoint } from '../../../math/point';
import { clamp, hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { isDynamic, notePose, readVelocity } from './bodies';
import { BodyShape, Character, Gravity } from './components';
import { Gap } from './convex';
import { type Engine, engineOf } from './engine';
import { footholds } from './footholds';
import { createImpacts } from './impacts';
import { Mover, type Obstacle, SKIN } from './mover';
import { placeInWorld } from './poses';
import { Pool } from './pool';
import { Support, hideSeams } from './seams';
import { Stride } from './stride';
import type { ContactLog } from './contact-log';

export const EARTH_GRAVITY = 9.81;
/** Radians. Walking divides by the slope's cosine. */
const STEEPEST = 1.5;
const MAX_SHOVES = 4;
/** Metres that turning ground may have left a character's feet in one tick. */
const MAX_CARRY = 0.25;

const start = new ScratchPoint();
const vector = new ScratchPoint();
const touch = new Gap();

const createDriver = (world: World): Driver => new Driver(engineOf(world));

/** Runs after Rapier's step, when platforms and bodies are where the picture will show them. */
export function moveCharacters(engine: Engine, log: ContactLog): void {
  const { world, space } = engine;
  const characters = world.query(Character, BodyShape, Transform);
  for (let i = 0; i < characters.length; i++) {
    if (engine.nonFinite.has(characters[i])) continue;
    world.local(createDriver).move(characters[i], log);
    space.propagateModifiedBodyPositionsToColliders();
  }
}

/** Takes one character after another through its tick. */
class Driver {
  private readonly mover: Mover;
  private readonly stride: Stride;
  private readonly supports = new Pool(() => new Support());

  constructor(private readonly engine: Engine) {
    this.mover = new Mover(engine);
    this.stride = new Stride(this.mover);
  }

  move(e: Entity, log: ContactLog): void {
    const { engine, stride, mover } = this;
    const { world, scale } = engine;
    const { dt } = world;
    const { velocity } = stride;
    const own = world.columns(Character);
    const { oneWay } = world.columns(BodyShape);
    mover.begin(e);
    mover.leastUpward = cos(clamp(own.maxSlope[e], 0.01, STEEPEST));
    start.copy(mover.at);
    const gravity = world.resource(Gravity).y / scale;
    const mass = mover.collider.mass();
    stride.begin();
    velocity.x = own.vx[e] / scale;
    velocity.y = own.vy[e] / scale;
    stride.stepHeight = own.stepHeight[e] / scale;
    stride.impulse = own.strength[e] * mass * Math.max(Math.abs(gravity), EARTH_GRAVITY) * dt;

    mover.stands = !!own.grounded[e] && velocity.y <= 0;
    const carried = this.carry(e);
    this.takeShoves(e);
    const drops = !!own.dropThrough[e] && !!own.grounded[e] && !!oneWay[own.ground[e]];
    mover.passesOneWay = !!own.dropThrough[e];
    if (drops) {
      mover.advance(0, -4 * SKIN);
      velocity.y = Math.min(velocity.y, carried / dt);
    }
    this.shoveOut();

    const wasGrounded = !!own.grounded[e];
    if (!gravity) stride.glide(velocity.x * dt, velocity.y * dt, true);
    else if (wasGrounded && !drops && velocity.y <= 0) {
      vector.x = own.groundNormalX[e];
      vector.y = own.groundNormalY[e] || 1;
      stride.walk(velocity.x * dt, vector);
    } else {
      const before = velocity.y;
      velocity.y = Math.max(before + gravity * own.gravityScale[e] * dt, -own.maxFallSpeed[e] / scale);
      // The mean speed makes a jump as high at any tick rate.
      stride.fly(velocity.x * dt, ((before + velocity.y) / 2) * dt);
    }

    const { ground } = stride;
    if (ground) velocity.y = 0;
    const lost = hypot(velocity.x - own.vx[e] / scale, velocity.y - own.vy[e] / scale);
    this.feel(e, log, lost * mass);
    const under = ground?.piece.body;
    if (under?.isDynamic()) {
      const point = mover.gapTo(ground!.piece).point;
      const stirs = !wasGrounded || velocity.x !== 0;
      vector.x = 0;
      vector.y = Math.min(mass, under.mass() * 4) * gravity * dt;
      if (stirs || !under.isSleeping()) under.applyImpulseAtPoint(vector, point, stirs);
    }

    for (let i = 0; i < stride.met.length; i++) {
      const { frame } = stride.met.at(i).piece;
      if (isDynamic(world, frame)) readVelocity(engine, frame);
    }

    own.vx[e] = velocity.x * scale;
    own.vy[e] = velocity.y * scale;
    own.grounded[e] = Number(!!ground);
    own.ground[e] = ground?.piece.entity ?? NO_ENTITY;
    own.groundNormalX[e] = ground ? ground.gap.normal.x + 0 : 0;
    own.groundNormalY[e] = ground ? ground.gap.normal.y : 1;
    own.wall[e] = stride.wall;
    own.ceiling[e] = Number(stride.ceiling);
    own.airTime[e] = ground ? 0 : own.airTime[e] + dt;
    own.dropThrough[e] = 0;
    const motion = engine.motions.begin(e);
    const { x, y } = motion.waypoints.at(0).at;
    for (let i = 0; i < mover.trail.length; i++) {
      motion.passBy(x + mover.trail.at(i).x - start.x, y + mover.trail.at(i).y - start.y);
    }
    this.moveBody(e);
    engine.motions.finish(motion);
  }

  /** Moves ahead of the kinematic shapes that are fast enough to have passed it. */
  private takeShoves(e: Entity): void {
    const shoves = this.engine.world.local(createImpacts).shoves.get(e);
    if (!shoves) return;
    const { mover, stride } = this;
    for (const { by, x, y } of shoves) {
      mover.ignored = by;
      stride.glide(x, y, false);
      mover.ignored = null;
      const near = mover.near(2 * SKIN);
      for (let i = 0; i < near.length; i++)
        if (near.at(i).piece.entity === by) stride.met.add().copy(near.at(i));
    }
  }

  /** By as much as the mover has moved from `start`. */
  private moveBody(e: Entity): void {
    const { engine } = this;
    const { at } = this.mover;
    const { world, scale } = engine;
    const body = engine.bodyOf(e)!;
    const { x, y } = body.translation(vector);
    vector.x = x + at.x - start.x;
    vector.y = y + at.y - start.y;
    // Any move wakes what it touches, and rounding alone should not.
    if (hypot(vector.x - x, vector.y - y) < SKIN / 100) return;
    body.setTranslation(vector, true);
    placeInWorld(world, e, vector.x * scale, vector.y * scale);
    notePose(world, e, engine.handles.bodies.get(e)!);
  }

  /** Moves a character as its ground moved. Returns how far that rose. */
  private carry(e: Entity): number {
    const { engine, stride, mover } = this;
    const before = engine.world.local(footholds).get(e)!;
    const ground = engine.owners.get(before.handle);
    if (!ground) return 0;
    const collider = engine.colliderOf(ground)!;
    const now = collider.translation(vector);
    let dx = now.x - before.at.x;
    let dy = now.y - before.at.y;
    const turn = collider.rotation() - before.angle;
    if (turn) {
      const foot = this.footOn(ground);
      const x = foot.x - before.at.x;
      const y = foot.y - before.at.y;
      const cosine = cos(turn);
      const sine = sin(turn);
      dx += x * cosine - y * sine - x;
      dy += x * sine + y * cosine - y;
    }
    mover.ignored = ground;
    stride.glide(dx, dy, false);
    mover.ignored = null;
    return dy;
  }

  private footOn(ground: Entity): ScratchPoint {
    const { mover } = this;
    const near = mover.near(MAX_CARRY);
    for (let i = 0; i < near.length; i++) if (near.at(i).piece.entity === ground) return near.at(i).gap.point;
    return mover.at;
  }

  /** Gets out of what has moved into it, or what it was placed in. */
  private shoveOut(): void {
    const { mover } = this;
    for (let shove = 0; shove < MAX_SHOVES; shove++) {
      const intruder = this.firstIntruder();
      if (!intruder) return;
      if (intruder.piece.body) this.stride.met.add().copy(intruder);
      const { normal, distance } = intruder.gap;
      const depth = SKIN - distance;
      // Through a cast, so that a crusher cannot press it into a wall.
      mover.ignored = intruder.piece.entity;
      mover.advance(normal.x * depth, normal.y * depth);
      mover.ignored = null;
    }
  }

  private firstIntruder(): Obstacle | null {
    const { world } = this.engine;
    const { mover, velocity } = this.stride;
    const near = mover.near(SKIN / 2);
    for (let i = 0; i < near.length; i++) {
      const { piece, gap } = near.at(i);
      const { body } = piece;
      const isBelow = gap.normal.y >= mover.leastUpward;
      if (piece.oneWay) {
        const rise = body ? Math.max(body.linvel(vector).y, 0) : 0;
        const isOnTop = isBelow && velocity.y <= rise && -gap.distance <= rise * world.dt + SKIN;
        if (isOnTop && !mover.isCovered(piece, 0)) return near.at(i);
      }
      // Rapier moves a dynamic body out of a character.
      else if (isBelow || !body?.isDynamic()) return near.at(i);
    }
    return null;
  }

  /** Logs its contacts. What it stands on and beside counts as met. */
  private feel(e: Entity, log: ContactLog, impulse: number): void {
    const { mover, met, ground } = this.stride;
    const beside = mover.near(2 * SKIN);
    if (ground) met.add().copy(ground);
    for (let i = 0; i < beside.length; i++) {
      const { piece } = beside.at(i);
      beside.at(i).hidden = piece.oneWay && piece.entity !== ground?.piece.entity;
    }
    hideSeams(mover, beside, this.supports);
    for (let i = 0; i < beside.length; i++) if (!beside.at(i).hidden) met.add().copy(beside.at(i));
    for (let i = 0; i < met.length; i++) {
      const { piece, gap } = met.at(i);
      if (!log.begin(e, piece.entity, 'felt')) continue;
      touch.copy(mover.gapTo(piece));
      touch.normal.copy(gap.normal);
      log.describe(e, piece.entity, touch, impulse, 1);
    }
  }
}
