import type { Bodies } from './bodies';
import { grown } from './growth';

/** The straight legs that each body travelled in this tick. The leg with a body's own number has its start. */
export class Paths {
  /** When the leg begins, and where. */
  time = new Float64Array(0);
  x = new Float64Array(0);
  y = new Float64Array(0);
  speedX = new Float64Array(0);
  speedY = new Float64Array(0);
  /** -1 after the last leg. */
  next = new Int32Array(0);
  /** Each body's first leg that was travelled. */
  first = new Int32Array(0);
  private last = new Int32Array(0);
  private count = 0;

  begin(bodies: Bodies): void {
    this.last = grown(this.last, bodies.count);
    this.first = grown(this.first, bodies.count);
    this.count = 0;
    for (let body = 0; body < bodies.count; body++) {
      this.first[body] = this.last[body] = this.append(bodies, body);
    }
  }

  /** Has a body that has not moved yet set out from its present place instead. */
  displace(bodies: Bodies, body: number): void {
    this.first[body] = this.last[body] = this.append(bodies, body);
  }

  /** Starts a leg from the body's present place, time and velocity. */
  turn(bodies: Bodies, body: number): void {
    const leg = this.append(bodies, body);
    this.next[this.last[body]] = leg;
    this.last[body] = leg;
  }

  private append(bodies: Bodies, body: number): number {
    const leg = this.count++;
    if (leg === this.next.length) {
      this.time = grown(this.time, this.count);
      this.x = grown(this.x, this.count);
      this.y = grown(this.y, this.count);
      this.speedX = grown(this.speedX, this.count);
      this.speedY = grown(this.speedY, this.count);
      this.next = grown(this.next, this.count);
    }
    this.time[leg] = bodies.time[body];
    this.x[leg] = bodies.x[body];
    this.y[leg] = bodies.y[body];
    this.speedX[leg] = bodies.speedX[body];
    this.speedY[leg] = bodies.speedY[body];
    this.next[leg] = -1;
    return leg;
  }
}
