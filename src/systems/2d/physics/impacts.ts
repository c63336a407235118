// Rapier sweeps fast dynamic bodies against scenery. Its sweep against other bodies takes those to stand still at
// the end of their step, and so both misses and invents hits. Continuous and kinematic bodies are swept here.
import type { Entity } from '../../../ecs/entity';
import { type Point, ScratchPoint } from '../../../math/point';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { isDynamic, notePose } from './bodies';
import { BodyShape, Character, Joint, RigidBody } from './components';
import { type Engine, engineOf } from './engine';
import { Mover } from './mover';
import { LEAST_UPWARD } from './one-way';
import { placeInWorld } from './poses';
import { CONTACT_RANGE } from './seams';
import { ShapePair } from './shape-pair';
import type { Track } from './track';

/** Metres by which two shapes are left to overlap, so that Rapier's next step has their contact. */
const DEPTH = 0.01;
/** Metres in a tick, below which a kinematic body cannot pass through anything of a sensible size. */
const SLOW = 0.05;

/** How far a kinematic shape pushes a character in this tick, in metres. */
export interface Shove {
  readonly by: Entity;
  readonly x: number;
  readonly y: number;
}

interface Impact {
  readonly own: Entity;
  readonly other: Entity;
  readonly time: number;
}

const vector = new ScratchPoint();

export const createImpacts = (world: World): Impacts => new Impacts(engineOf(world));

export class Impacts {
  /** By character, from the last `resolveBodies`. */
  readonly shoves = new Map<Entity, Shove[]>();
  private readonly found: Impact[] = [];
  private readonly pair: ShapePair;
  private readonly mover: Mover;

  constructor(private readonly engine: Engine) {
    this.pair = new ShapePair(engine);
    this.mover = new Mover(
      engine,
      (shape) => !isDynamic(engine.world, engine.handles.shapes.get(shape)!.body),
    );
  }

  /** After Rapier's step. Characters have yet to move, and count as standing still. */
  resolveBodies(): void {
    this.shoves.clear();
    this.resolve(false);
  }

  /** After characters have moved, for the continuous bodies that met one. */
  resolveCharacters(): void {
    if (this.engine.world.query(Character).length) this.resolve(true);
  }

  private resolve(withCharacters: boolean): void {
    const { engine, found, pair } = this;
    const { world, handles, motions } = engine;
    const { sensor } = world.columns(BodyShape);
    const { continuous } = world.columns(RigidBody);
    const shapes = world.query(BodyShape, Transform);
    for (let i = 0; i < shapes.length; i++) {
      const e = shapes[i];
      const body = handles.shapes.get(e)?.body;
      if (!body || sensor[e] || !motions.of(body) || world.has(body, Character)) continue;
      if (isDynamic(world, body) ? continuous[body] : !withCharacters) this.sweep(e, withCharacters);
    }
    if (!found.length) return;
    found.sort((a, b) => a.time - b.time);
    for (const { own, other } of found.splice(0)) {
      // An earlier impact may have changed either path.
      pair.own.follow(own);
      pair.other.follow(other);
      const time = this.timeOfImpact();
      if (time <= 1) this.respond(time);
      else if (withCharacters && this.isChasing()) this.carry(pair.own, pair.other);
    }
  }

  private sweep(e: Entity, withCharacters: boolean): void {
    const { engine, pair } = this;
    const { world, handles, broadPhase } = engine;
    const { sensor } = world.columns(BodyShape);
    const own = pair.own.follow(e);
    const isBullet = isDynamic(world, own.body);
    if (!isBullet && own.motion!.length + own.swing < SLOW) return;
    const count = broadPhase.search(e, own.bounds);
    for (let i = 0; i < count; i++) {
      const other = broadPhase.found[i];
      const { body } = handles.shapes.get(other)!;
      if (!body || sensor[other]) continue;
      const walks = world.has(body, Character);
      const isTarget = isBullet
        ? withCharacters
          ? walks
          : !engine.bodyOf(body)!.isFixed()
        : isDynamic(world, body) || (walks && body === other);
      if (!isTarget) continue;
      pair.other.follow(other);
      const time = this.timeOfImpact();
      if (time <= 1) this.found.push({ own: e, other, time });
      else if (withCharacters && this.isChasing()) this.found.push({ own: e, other, time: 1 });
    }
  }

  private timeOfImpact(): number {
    const { pair } = this;
    const { world } = this.engine;
    const { own, other, gap } = pair;
    if (!pair.prepare()) return Infinity;
    // The solver has dealt with pieces that were in contact already.
    const isSolved = isDynamic(world, own.body) || isDynamic(world, other.body);
    const time = pair.timeOfImpact(DEPTH, isSolved ? CONTACT_RANGE : 0);
    if (time > 1) return time;
    const { oneWay } = world.columns(BodyShape);
    if (oneWay[own.entity] && -gap.normal.y < LEAST_UPWARD) return Infinity;
    if (oneWay[other.entity] && gap.normal.y < LEAST_UPWARD) return Infinity;
    return this.areJoined(own.body, other.body) ? Infinity : time;
  }

  private areJoined(first: Entity, second: Entity): boolean {
    const { world, handles } = this.engine;
    const { collide } = world.columns(Joint);
    return [...handles.joints].some(
      ([e, { a, b }]) => !collide[e] && ((a === first && b === second) || (a === second && b === first)),
    );
  }

  private respond(time: number): void {
    const { world } = this.engine;
    const { own, other } = this.pair;
    own.seek(time);
    other.seek(time);
    const [ownYields, otherYields] = [own, other].map(({ body }) => isDynamic(world, body));
    if (ownYields && otherYields) {
      this.moveTo(own, own.origin.x, own.origin.y, own.angle);
      this.moveTo(other, other.origin.x, other.origin.y, other.angle);
    } else if (ownYields) this.carry(own, other);
    else if (otherYields) this.carry(other, own);
    else this.shove(other.entity, own);
  }

  /** How far the point of impact moves with a shape in the rest of the tick. */
  private remainder(track: Track): Point {
    const { at } = track.placement;
    vector.copy(this.pair.gap.point);
    track.placement.toLocal(vector);
    const [x, y] = [vector.x, vector.y];
    track.seek(1);
    const { cosine, sine } = track.placement;
    const { point } = this.pair.gap;
    return { x: at.x + x * cosine - y * sine - point.x, y: at.y + x * sine + y * cosine - point.y };
  }

  /** Takes a dynamic body back to the impact, and from there along with what it met. */
  private carry(carried: Track, carrier: Track): void {
    const { x, y } = this.remainder(carrier);
    this.moveTo(carried, carried.origin.x, carried.origin.y, carried.angle);
    this.push(carried, carrier.entity, x, y);
  }

  /** Through a cast, so that it cannot be pressed through a wall. */
  private push(track: Track, by: Entity, x: number, y: number): void {
    const { mover } = this;
    mover.begin(track.entity);
    mover.leastUpward = LEAST_UPWARD;
    mover.ignored = by;
    const from = { ...mover.at };
    const hit = mover.advance(x, y);
    if (hit) {
      const { normal } = hit.gap;
      const into = x * normal.x + y * normal.y;
      const left = 1 - hit.fraction;
      mover.advance((x - normal.x * into) * left, (y - normal.y * into) * left);
    }
    const { origin, angle } = track;
    this.moveTo(track, origin.x + mover.at.x - from.x, origin.y + mover.at.y - from.y, angle);
  }

  private shove(character: Entity, pusher: Track): void {
    const { world, handles, scale } = this.engine;
    const { ground, vy } = world.columns(Character);
    // Its ground carries it.
    if (handles.shapes.get(ground[character])?.body === pusher.body) return;
    const rise = (pusher.velocity.y * scale) / world.dt;
    if (world.columns(BodyShape).oneWay[pusher.entity] && vy[character] > rise) return;
    const { x, y } = this.remainder(pusher);
    const { normal } = this.pair.gap;
    const depth = x * normal.x + y * normal.y - 2 * DEPTH;
    const shove = { by: pusher.entity, x: normal.x * depth, y: normal.y * depth };
    this.shoves.set(character, [...(this.shoves.get(character) ?? []), shove]);
  }

  /**
   * Whether a bullet was stopped where a character was, which then ran on more slowly. It would never be caught.
   * The tracks are left at that meeting.
   */
  private isChasing(): boolean {
    const { engine, pair } = this;
    const { own, other, gap } = pair;
    if (!pair.prepare() || pair.distanceAt(0) < CONTACT_RANGE) return false;
    if (pair.distanceAt(1, 0) > CONTACT_RANGE) return false;
    const { x, y } = engine.bodyOf(own.body)!.linvel(vector);
    const { dt } = engine.world;
    return (x * dt - other.velocity.x) * gap.normal.x + (y * dt - other.velocity.y) * gap.normal.y < 0;
  }

  private moveTo({ body }: Track, x: number, y: number, angle: number): void {
    const { engine } = this;
    const { world, scale, motions } = engine;
    const motion = motions.of(body) ?? motions.begin(body);
    engine.bodyOf(body)!.setTranslation({ x, y }, true);
    engine.bodyOf(body)!.setRotation(angle, true);
    engine.space.propagateModifiedBodyPositionsToColliders();
    placeInWorld(world, body, x * scale, y * scale, angle);
    notePose(world, body, engine.handles.bodies.get(body)!);
    motions.redirect(motion);
    (engine.handles.displaced ??= new Set()).add(body);
  }
}
