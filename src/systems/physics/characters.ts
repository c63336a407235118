import type { Vector } from '@dimforge/rapier2d-deterministic-compat';
import { type Entity, NO_ENTITY } from '../../ecs/entity';
import { clamp, hypot } from '../../math/scalar';
import { cos, sin } from '../../math/trigonometry';
import { Transform } from '../transform/transform';
import { notePose } from './bodies';
import { BodyShape, Character, Gravity } from './components';
import type { Engine } from './engine';
import { Mover, type Obstacle, SKIN } from './mover';
import { placeInWorld } from './poses';
import { Stride } from './stride';
import type { ContactLog } from './contact-log';

export const EARTH_GRAVITY = 9.81;
/** Radians. Walking divides by the slope's cosine. */
const STEEPEST = 1.5;
const MAX_SHOVES = 4;
/** Metres that turning ground may have left a character's feet in one tick. */
const MAX_CARRY = 0.25;

/** Where each character's ground was before the step. */
export type Footholds = Map<Entity, Vector & { angle: number; handle: number }>;

export function noteFootholds(engine: Engine, jumps: ReadonlySet<Entity | null>): Footholds {
  const { world, books } = engine;
  const { ground } = world.columns(Character);
  const footholds: Footholds = new Map();
  for (const e of world.query(Character)) {
    const collider = engine.colliderOf(ground[e]);
    if (!collider || jumps.has(e) || jumps.has(books.shapes.get(ground[e])!.body)) continue;
    footholds.set(e, { ...collider.translation(), angle: collider.rotation(), handle: collider.handle });
  }
  return footholds;
}

/** Runs after Rapier's step, when platforms and bodies are where the picture will show them. */
export function moveCharacters(engine: Engine, footholds: Footholds, log: ContactLog): void {
  const { world, space } = engine;
  for (const e of world.query(Character, BodyShape, Transform)) {
    if (engine.spoiled.has(e)) continue;
    moveCharacter(engine, e, footholds, log);
    space.propagateModifiedBodyPositionsToColliders();
  }
}

function moveCharacter(engine: Engine, e: Entity, footholds: Footholds, log: ContactLog): void {
  const { world, scale } = engine;
  const { dt } = world;
  const own = world.columns(Character);
  const { oneWay } = world.columns(BodyShape);
  const mover = new Mover(engine, e, cos(clamp(own.maxSlope[e], 0.01, STEEPEST)));
  const start = { ...mover.at };
  const gravity = world.resource(Gravity).y / scale;
  const mass = mover.collider.mass();
  const velocity = { x: own.vx[e] / scale, y: own.vy[e] / scale };
  const stride = new Stride(mover, velocity, {
    stepHeight: own.stepHeight[e] / scale,
    impulse: own.strength[e] * mass * Math.max(Math.abs(gravity), EARTH_GRAVITY) * dt,
  });

  const carried = carry(engine, e, mover, stride, footholds);
  const drops = !!own.dropThrough[e] && !!own.grounded[e] && !!oneWay[own.ground[e]];
  mover.passesOneWay = !!own.dropThrough[e];
  if (drops) {
    mover.advance(0, -4 * SKIN);
    velocity.y = Math.min(velocity.y, carried / dt);
  }
  shoveOut(engine, mover, velocity);

  const wasGrounded = !!own.grounded[e];
  if (!gravity) stride.glide(velocity.x * dt, velocity.y * dt, true);
  else if (wasGrounded && !drops && velocity.y <= 0) {
    stride.walk(velocity.x * dt, { x: own.groundNormalX[e], y: own.groundNormalY[e] || 1 });
  } else {
    const before = velocity.y;
    velocity.y = Math.max(before + gravity * own.gravityScale[e] * dt, -own.maxFallSpeed[e] / scale);
    // The mean speed makes a jump as high at any tick rate.
    stride.fly(velocity.x * dt, ((before + velocity.y) / 2) * dt);
  }

  const { ground } = stride;
  if (ground) velocity.y = 0;
  const lost = hypot(velocity.x - own.vx[e] / scale, velocity.y - own.vy[e] / scale);
  feel(e, mover, stride, log, lost * mass);
  const under = ground?.collider.parent();
  if (under?.isDynamic()) {
    const point = mover.gapTo(ground!).point;
    const stirs = !wasGrounded || velocity.x !== 0;
    const weight = { x: 0, y: Math.min(mass, under.mass() * 4) * gravity * dt };
    if (stirs || !under.isSleeping()) under.applyImpulseAtPoint(weight, point, stirs);
  }

  own.vx[e] = velocity.x * scale;
  own.vy[e] = velocity.y * scale;
  own.grounded[e] = Number(!!ground);
  own.ground[e] = ground?.entity ?? NO_ENTITY;
  own.groundNormalX[e] = (ground?.normal.x ?? 0) + 0;
  own.groundNormalY[e] = ground?.normal.y ?? 1;
  own.wall[e] = stride.wall;
  own.ceiling[e] = Number(stride.ceiling);
  own.airTime[e] = ground ? 0 : own.airTime[e] + dt;
  own.dropThrough[e] = 0;

  const body = engine.bodyOf(e)!;
  const { x, y } = body.translation();
  const to = { x: x + mover.at.x - start.x, y: y + mover.at.y - start.y };
  // Any move wakes what it contacts, and rounding alone should not.
  if (hypot(to.x - x, to.y - y) < SKIN / 100) return;
  body.setTranslation(to, true);
  placeInWorld(world, e, to.x * scale, to.y * scale);
  notePose(world, e, engine.books.bodies.get(e)!);
}

/** Moves a character as its ground moved. Returns how far that rose. */
function carry(engine: Engine, e: Entity, mover: Mover, stride: Stride, footholds: Footholds): number {
  const before = footholds.get(e);
  const ground = before && engine.owners.get(before.handle);
  if (!ground) return 0;
  const collider = engine.colliderOf(ground)!;
  const now = collider.translation();
  let [dx, dy] = [now.x - before.x, now.y - before.y];
  const turn = collider.rotation() - before.angle;
  if (turn) {
    const underfoot = mover.near(MAX_CARRY).find(({ entity }) => entity === ground);
    const foot = underfoot ? mover.gapTo(underfoot).point : mover.at;
    const [x, y, cosine, sine] = [foot.x - before.x, foot.y - before.y, cos(turn), sin(turn)];
    dx += x * cosine - y * sine - x;
    dy += x * sine + y * cosine - y;
  }
  mover.ignored = ground;
  stride.glide(dx, dy, false);
  mover.ignored = null;
  return dy;
}

/** Gets out of what has moved into it, or what it was placed in. */
function shoveOut({ world }: Engine, mover: Mover, velocity: Vector): void {
  for (let shove = 0; shove < MAX_SHOVES; shove++) {
    const intruder = mover.near(SKIN / 2).find(({ oneWay, collider, normal, distance }) => {
      const body = collider.parent();
      const isBelow = normal.y >= mover.leastUpward;
      // Rapier moves a dynamic body out of a character.
      if (!oneWay) return isBelow || !body?.isDynamic();
      const rise = body?.linvel().y ?? 0;
      return isBelow && velocity.y <= Math.max(rise, 0) && -distance <= Math.max(rise, 0) * world.dt + SKIN;
    });
    if (!intruder) return;
    const { normal, distance, entity } = intruder;
    const depth = SKIN - distance;
    // Through a cast, so that a crusher cannot press it into a wall.
    mover.ignored = entity;
    mover.advance(normal.x * depth, normal.y * depth);
    mover.ignored = null;
  }
}

function feel(e: Entity, mover: Mover, stride: Stride, log: ContactLog, impulse: number): void {
  const beside = mover.near(2 * SKIN).filter(({ oneWay }) => !oneWay);
  const obstacles: Obstacle[] = [...stride.met, ...(stride.ground ? [stride.ground] : []), ...beside];
  for (const obstacle of obstacles) {
    const { entity, normal } = obstacle;
    log.begin(e, entity, true, () => {
      const { x, y } = mover.gapTo(obstacle).point;
      return { x, y, normalX: normal.x + 0, normalY: normal.y + 0, impulse };
    });
  }
}
