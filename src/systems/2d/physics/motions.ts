import type { Entity } from '../../../ecs/entity';
import { ScratchPoint } from '../../../math/point';
import { hypot, wrapAngle } from '../../../math/scalar';
import type { Engine } from './engine';
import { Pool } from './pool';

class Waypoint {
  readonly at = new ScratchPoint();
  /** Metres along the path. */
  distance = NaN;
}

/** The path of one body through this tick, at a steady speed. Times run from 0 to 1. */
export class Motion {
  body!: Entity;
  readonly waypoints = new Pool(() => new Waypoint());
  /** At the start. */
  angle = NaN;
  turn = NaN;
  /** Metres. */
  length = NaN;

  passBy(x: number, y: number): void {
    const { waypoints } = this;
    const last = waypoints.length ? waypoints.at(waypoints.length - 1).at : null;
    this.length = last ? this.length + hypot(x - last.x, y - last.y) : 0;
    const next = waypoints.add();
    next.at.x = x;
    next.at.y = y;
    next.distance = this.length;
  }

  /** Gives the position, and the velocity in metres a tick. Returns the time until which that velocity holds. */
  sample(time: number, position: ScratchPoint, velocity: ScratchPoint): number {
    const { waypoints, length } = this;
    let leg = 1;
    while (leg < waypoints.length - 1 && !(waypoints.at(leg).distance / length > time)) leg++;
    const from = waypoints.at(leg - 1);
    const to = waypoints.at(leg);
    const span = to.distance - from.distance;
    velocity.x = span && ((to.at.x - from.at.x) / span) * length;
    velocity.y = span && ((to.at.y - from.at.y) / span) * length;
    const until = length ? to.distance / length : 1;
    position.x = to.at.x - velocity.x * (until - time);
    position.y = to.at.y - velocity.y * (until - time);
    return until;
  }
}

/** The bodies that move in this tick. One that was put somewhere, as by a teleport, starts from there. */
export class Motions {
  readonly all = new Pool(() => new Motion());
  private readonly indexOf: Uint32Array;

  constructor(private readonly engine: Engine) {
    this.indexOf = new Uint32Array(engine.world.capacity + 1);
  }

  of(body: Entity): Motion | undefined {
    const index = this.indexOf[body];
    return index < this.all.length && this.all.at(index).body === body ? this.all.at(index) : undefined;
  }

  /** Starts a path at the pose in the handles. */
  begin(body: Entity): Motion {
    const { handles, scale } = this.engine;
    const { pose } = handles.bodies.get(body)!;
    this.indexOf[body] = this.all.length;
    const motion = this.all.add();
    motion.body = body;
    motion.angle = pose[2];
    motion.waypoints.clear();
    motion.passBy(pose[0] / scale, pose[1] / scale);
    return motion;
  }

  /** Ends a path at the pose in the handles. */
  finish(motion: Motion): void {
    const { handles, scale, broadPhase } = this.engine;
    const { pose } = handles.bodies.get(motion.body)!;
    motion.passBy(pose[0] / scale, pose[1] / scale);
    motion.turn = wrapAngle(pose[2] - motion.angle);
    broadPhase.noteMotion(motion);
  }

  /** Makes a path go straight to the pose that is now in the handles. */
  redirect(motion: Motion): void {
    motion.waypoints.length = 1;
    motion.length = 0;
    this.finish(motion);
  }
}
