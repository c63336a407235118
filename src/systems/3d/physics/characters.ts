import { vec3 } from 'gl-matrix';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';
import type { World } from '../../core/world';
import { carriedBy } from '../queries/riding';
import { Strider } from '../queries/strider';
import { createNearest } from '../queries/triangle';
import { setWorldPosition } from '../space/aiming';
import { type Placement, createPlacement } from '../space/placement';
import { DYNAMIC, poseOfBody } from './bodies';
import { Character3D, Gravity3D, RigidBody3D } from './components';
import type { ContactLog } from './contact-log';
import { type Engine, engineOf } from './engine';
import { createNeighbours } from './neighbours';
import { frameOf, notePose } from './poses';
import { push } from './pushing';
import { Surroundings } from './surroundings';
import { toVector } from './vectors';

/** Metres within which a character counts as touching a shape. */
const FEEL = 0.01;

const [start, carry, velocity] = [0, 0, 0].map((): Vec3 => [0, 0, 0]);
const now = createPlacement();
const [nearest, touch] = [createNearest(), createNearest()];

export const createCharacters = (world: World): Characters => new Characters(engineOf(world));

/** Moves characters once Rapier has moved everything else. They walk as a `Walker` does, but on shapes. */
export class Characters {
  private readonly strider: Strider;
  private readonly surroundings: Surroundings;
  /** Where each character's ground was before the step, and the handle of its collider. */
  private readonly footholds = new Map<Entity, { frame: Placement; handle: number }>();
  private readonly spare: Placement[] = [];
  private current = NO_ENTITY;

  constructor(private readonly engine: Engine) {
    this.strider = new Strider((from, to, except) =>
      this.surroundings.gather(this.current, from, to, except),
    );
    this.surroundings = new Surroundings(engine, this.strider.capsule);
  }

  /** Comes before Rapier hears of this tick's changes. */
  noteFootholds(jumps: ReadonlySet<Entity | null>): void {
    const { world, handles } = this.engine;
    const { footholds } = this;
    const { ground } = world.columns(Character3D);
    footholds.clear();
    for (const e of world.query(Character3D)) {
      const entry = handles.shapes.get(ground[e]);
      if (!entry || jumps.has(e) || jumps.has(ground[e]) || jumps.has(entry.body)) continue;
      const frame = frameOf(handles, ground[e], (this.spare[footholds.size] ??= createPlacement()));
      footholds.set(e, { frame, handle: entry.handle });
    }
  }

  moveAll(log: ContactLog): void {
    const { world, handles, hasLostShapes } = this.engine;
    if (hasLostShapes) this.surroundings.forget();
    for (const e of world.query(Character3D)) if (handles.shapes.has(e)) this.move((this.current = e), log);
  }

  private move(e: Entity, log: ContactLog): void {
    const { engine, strider } = this;
    const { world, handles } = engine;
    const { capsule, gait } = strider;
    const { dt } = world;
    const own = world.columns(Character3D);
    const { pose } = handles.bodies.get(e)!;
    const { half } = engine.figures.get(e)!;
    strider.prepare(half[0], half[1] * 2, own.stepHeight[e], own.maxSlope[e]);
    vec3.copy(capsule.feet, vec3.set(start, pose[0], pose[1], pose[2]));

    const foothold = this.footholds.get(e);
    // If the game or a parent has moved it in this tick, that is where it is meant to be.
    if (foothold && foothold.handle === handles.shapes.get(own.ground[e])?.handle && !engine.edited.has(e))
      strider.ride(
        carriedBy(foothold.frame, frameOf(handles, own.ground[e], now), start, carry),
        own.ground[e],
      );
    const isCarried = !vec3.exactEquals(capsule.feet, start);

    const before = own.vy[e];
    const after = Math.max(
      before + world.resource(Gravity3D).y * own.gravityScale[e] * dt,
      -own.maxFallSpeed[e],
    );
    const rise = ((before + after) / 2) * dt;
    const walks = !!own.grounded[e] && before <= 0 && rise <= 0;
    const grounded = strider.stride(own.vx[e] * dt, own.vz[e] * dt, rise, walks, own.footing[e]);
    vec3.set(velocity, own.vx[e], walks ? 0 : after, own.vz[e]);

    if (
      isCarried ||
      !(grounded && own.grounded[e] && strider.isResting(start, own.vx[e] * dt, own.vz[e] * dt))
    )
      this.put(e, pose);
    own.vy[e] = grounded || strider.bumped ? 0 : after;
    own.grounded[e] = Number(grounded);
    own.ground[e] = grounded ? gait.ground : NO_ENTITY;
    own.footing[e] = grounded ? gait.groundY - capsule.feet[1] : 0;
    own.wall[e] = Number(strider.heldBack);
    own.ceiling[e] = Number(strider.bumped);
    own.airTime[e] = grounded ? 0 : own.airTime[e] + dt;
    own.groundNormalX[e] = own.groundNormalZ[e] = 0;
    own.groundNormalY[e] = 1;
    this.feel(e, log);
  }

  private put(e: Entity, pose: number[]): void {
    const { engine } = this;
    setWorldPosition(engine.world, e, this.strider.capsule.feet);
    if (!notePose(pose, poseOfBody(engine, e, true))) return;
    engine.noteTravel(e, start, pose);
    engine.bodyOf(e)!.setTranslation(toVector(pose), true);
    engine.space.propagateModifiedBodyPositionsToColliders();
    engine.world.local(createNeighbours).follow(e);
  }

  /** Deals with each shape that it touches, at that shape's nearest point. A shape's triangles come in one run. */
  private feel(e: Entity, log: ContactLog): void {
    const { capsule } = this.strider;
    const { owners, triangles, count, feet } = capsule;
    for (let i = 0, least = FEEL; i < count; i++) {
      const gap = capsule.gap(triangles[i], feet, nearest);
      if (gap < least) {
        least = gap;
        vec3.copy(touch.point, nearest.point);
        vec3.copy(touch.normal, nearest.normal);
      }
      if (i + 1 < count && owners[i + 1] === owners[i]) continue;
      if (least < FEEL) this.meet(e, owners[i].entity, log);
      least = FEEL;
    }
  }

  private meet(e: Entity, shape: Entity, log: ContactLog): void {
    const { engine, strider } = this;
    const { world } = engine;
    const own = world.columns(Character3D);
    const { normal } = touch;
    if (!engine.shapeColumns.sensor[e] && log.begin(e, shape, 'felt'))
      log.describe(e, shape, touch, Math.max(0, -vec3.dot(velocity, normal)) * engine.bodyOf(e)!.mass(), 0);
    const isFlat = normal[1] >= strider.gait.flatness;
    if (shape === own.ground[e]) {
      if (isFlat) [own.groundNormalX[e], own.groundNormalY[e], own.groundNormalZ[e]] = normal;
      return;
    }
    const { body } = engine.handles.shapes.get(shape)!;
    const isLoose =
      !!body && world.has(body, RigidBody3D) && world.columns(RigidBody3D).type[body] === DYNAMIC;
    if (isLoose && !isFlat && hypot(normal[0], normal[2]) > 0.1)
      push(engine, e, strider.capsule, body, touch);
  }
}
