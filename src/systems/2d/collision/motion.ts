import type { ComponentView } from '../../../ecs/views';
import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { cos, sin } from '../../../math/trigonometry';
import { HierarchyWalk } from '../../core/transform/hierarchy-walk';
import { PoseResolver } from '../../core/transform/pose-resolver';
import { type Pose, Transform, readPose } from '../../core/transform/transform';
import { Velocity } from '../../core/transform/velocity';
import { type Bodies, FIXED, MOVABLE } from './bodies';
import { type BodyReader, bodyReader } from './body-reader';
import { Collider } from './collider';
import type { Paths } from './paths';

/** Carries a tick's movement from the world to the bodies, and what collisions made of it back again. */
export class Motion {
  private readonly reader: BodyReader;
  private readonly velocity;
  private readonly velocities: ComponentView;
  private readonly parent: Uint32Array;
  /** By entity: the local position before `applyVelocity`, valid where `notedIn` is this `round`. */
  private readonly startX: Float32Array;
  private readonly startY: Float32Array;
  private readonly notedIn: Uint32Array;
  private round = 0;
  private readonly lastBodyOf: Int32Array;
  /** World poses at the start of the tick, and a second after it. */
  private readonly atStart: PoseResolver;
  private readonly secondOn: PoseResolver;
  /** By entity: the outermost movable body at or above it, or -1, valid where `seating` has been. */
  private readonly carriers: Int32Array;
  private readonly seating: HierarchyWalk;

  constructor(private readonly world: EcsWorld) {
    this.reader = world.local(bodyReader);
    this.velocity = { ...world.columns(Velocity) };
    this.velocities = world.table(Velocity);
    this.parent = world.hierarchy.parent;
    this.startX = new Float32Array(world.capacity + 1);
    this.startY = new Float32Array(world.capacity + 1);
    this.notedIn = new Uint32Array(world.capacity + 1);
    this.lastBodyOf = new Int32Array(world.capacity + 1);
    this.atStart = new PoseResolver(world, this.rewind);
    this.secondOn = new PoseResolver(world, this.skipAhead);
    this.carriers = new Int32Array(world.capacity + 1);
    this.carriers[0] = -1;
    this.seating = new HierarchyWalk(world);
  }

  /** Working back from where a fast body ended would round its start, perhaps to the far side of a wall. */
  noteStarts(): void {
    const { x, y } = this.reader.transform;
    this.round++;
    const colliders = this.world.query(Transform, Collider);
    for (let i = 0; i < colliders.length; i++) {
      for (let e: number = colliders[i]; e && this.notedIn[e] !== this.round; e = this.parent[e]) {
        this.startX[e] = x[e];
        this.startY[e] = y[e];
        this.notedIn[e] = this.round;
      }
    }
  }

  /** Fills in every usable collider as it was at the start of the tick, with its velocity in the world. */
  gather(colliders: readonly Entity[], bodies: Bodies): void {
    const { reader, velocity } = this;
    const atStart = this.atStart.forget();
    const secondOn = this.secondOn.forget();
    bodies.clear();
    let count = 0;
    let hasChildren = false;
    for (let i = 0; i < colliders.length; i++) {
      const entity = colliders[i];
      let speedX = 0;
      let speedY = 0;
      if (this.parent[entity]) {
        hasChildren = true;
        const { x, y } = secondOn.resolve(entity, reader.pose);
        const start = atStart.resolve(entity, reader.pose);
        speedX = x - start.x;
        speedY = y - start.y;
      } else {
        this.rewind(entity, readPose(reader.transform, entity, reader.pose));
        if (this.velocities.has(entity)) {
          speedX = velocity.x[entity];
          speedY = velocity.y[entity];
        }
      }
      if (!reader.readAtPose(entity, bodies, count) || !Number.isFinite(speedX + speedY)) continue;
      bodies.speedX[count] = speedX;
      bodies.speedY[count] = speedY;
      this.lastBodyOf[entity] = count++;
    }
    bodies.count = count;
    if (hasChildren) this.seatRiders(bodies);
  }

  /** -1 for an entity that was not gathered. */
  bodyOf(entity: number, bodies: Bodies): number {
    const body = this.lastBodyOf[entity];
    return body < bodies.count && bodies.entity[body] === entity ? body : -1;
  }

  /** Moves the entities whose bodies were turned aside or pushed. The bodies are at the end of the tick. */
  store(bodies: Bodies, paths: Paths, changed: Uint8Array): void {
    const { reader, velocity } = this;
    const { transform, pose } = reader;
    for (let body = 0; body < bodies.count; body++) {
      if (!changed[body] || bodies.kind[body] !== MOVABLE) continue;
      const entity = bodies.entity[body];
      const parent = this.parent[entity];
      const moves = this.velocities.has(entity);
      let x = bodies.x[body] - paths.x[body];
      let y = bodies.y[body] - paths.y[body];
      let speedX = bodies.speedX[body] - paths.speedX[body];
      let speedY = bodies.speedY[body] - paths.speedY[body];
      if (parent) {
        const { angle, scaleX, scaleY } = reader.poses.forget().resolve(parent, pose);
        if (scaleX === 0 || scaleY === 0) continue;
        const cosine = cos(angle);
        const sine = sin(angle);
        // The ancestors' own movement is not the child's to make.
        const ownX = x - paths.speedX[body] * this.world.dt;
        const ownY = y - paths.speedY[body] * this.world.dt;
        x = (ownX * cosine + ownY * sine) / scaleX + (moves ? velocity.x[entity] * this.world.dt : 0);
        y = (ownY * cosine - ownX * sine) / scaleY + (moves ? velocity.y[entity] * this.world.dt : 0);
        const alongX = (speedX * cosine + speedY * sine) / scaleX;
        speedY = (speedY * cosine - speedX * sine) / scaleY;
        speedX = alongX;
      }
      this.rewind(entity, readPose(transform, entity, pose));
      transform.x[entity] = pose.x + x;
      transform.y[entity] = pose.y + y;
      this.world.noteEdit(entity as Entity, Transform);
      if (!moves) continue;
      velocity.x[entity] += speedX;
      velocity.y[entity] += speedY;
    }
  }

  /** Undoes `applyVelocity` on a local pose. A system may have placed the entity since its start was noted. */
  private readonly rewind = (entity: number, local: Pose): void => {
    if (!this.velocities.has(entity)) return;
    const stepX = this.velocity.x[entity] * this.world.dt;
    const stepY = this.velocity.y[entity] * this.world.dt;
    const x = this.startX[entity];
    const y = this.startY[entity];
    const isNoted = this.notedIn[entity] === this.round;
    local.x = isNoted && Math.fround(x + stepX) === local.x ? x : local.x - stepX;
    local.y = isNoted && Math.fround(y + stepY) === local.y ? y : local.y - stepY;
  };

  /** One second on from the start, so that the difference is a velocity. */
  private readonly skipAhead = (entity: number, local: Pose): void => {
    if (!this.velocities.has(entity)) return;
    this.rewind(entity, local);
    local.x += this.velocity.x[entity];
    local.y += this.velocity.y[entity];
  };

  /** The descendants of a movable body go where it goes, so nothing else may move them. */
  private seatRiders(bodies: Bodies): void {
    this.seating.forget();
    for (let body = 0; body < bodies.count; body++) {
      const carrier = this.carrierOf(this.parent[bodies.entity[body]], bodies);
      if (carrier < 0) continue;
      bodies.carrier[body] = carrier;
      bodies.nextRider[body] = bodies.nextRider[carrier];
      bodies.nextRider[carrier] = body;
      if (bodies.kind[body] === MOVABLE) bodies.kind[body] = FIXED;
      bodies.inverseMass[body] = bodies.restitution[body] = 0;
    }
  }

  /** The outermost movable body at or above an entity, or -1. Each ancestor is looked at once in a tick. */
  private carrierOf(entity: number, bodies: Bodies): number {
    const { carriers, seating } = this;
    for (let e = seating.to(entity); e; e = seating.next()) {
      const above = carriers[this.parent[e]];
      const body = this.bodyOf(e, bodies);
      carriers[e] = above < 0 && body >= 0 && bodies.kind[body] === MOVABLE ? body : above;
    }
    return carriers[entity];
  }
}
