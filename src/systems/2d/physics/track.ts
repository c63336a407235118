import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { ScratchPoint } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';
import { Bounds } from './bounds';
import type { Engine } from './engine';
import { type Figure, figureAt } from './geometry';
import type { Motion } from './motions';
import { Placement } from './placing';

/** Metres around a shape's bounds, so that they also meet what only nearly touches it. */
const PADDING = 0.03;

const middle = new ScratchPoint();

/** Follows one shape through this tick, from the handles alone. */
export class Track {
  entity = NO_ENTITY;
  body = NO_ENTITY;
  figure!: Figure;
  motion: Motion | undefined;
  /** Of the whole path. */
  readonly bounds = new Bounds();
  /** The most metres that turning moves any part of it. */
  swing = NaN;

  // As of the last `seek`.
  readonly placement = new Placement();
  /** The body's position, angle and metres a tick. */
  readonly origin = new ScratchPoint();
  angle = NaN;
  readonly velocity = new ScratchPoint();
  /** When the velocity next changes. */
  until = NaN;

  /** The shape's place on its body. */
  private readonly offset = new ScratchPoint();
  private ownAngle = NaN;

  constructor(private readonly engine: Engine) {}

  /** With `moves` off, the shape is where the last step left it at all times. */
  follow(entity: Entity, moves = true): this {
    const { engine, offset, origin, velocity } = this;
    const { handles, scale } = engine;
    const { body, place } = handles.shapes.get(entity)!;
    this.entity = entity;
    this.body = body;
    this.figure = figureAt(engine, entity);
    this.motion = body && moves ? engine.motions.of(body) : undefined;
    this.ownAngle = place[2];
    const cosine = cos(place[2]);
    const sine = sin(place[2]);
    offset.x = (place[0] + place[3] * cosine - place[4] * sine) / scale;
    offset.y = (place[1] + place[3] * sine + place[4] * cosine) / scale;

    const pose = handles.bodies.get(body)?.pose;
    origin.x = pose ? pose[0] / scale : 0;
    origin.y = pose ? pose[1] / scale : 0;
    this.angle = pose ? pose[2] : 0;
    velocity.x = velocity.y = 0;
    this.until = 1;
    const arm = hypot(offset.x, offset.y) + this.figure.extent - this.figure.pieces[0].radius;
    this.swing = Math.abs(this.motion?.turn ?? 0) * arm;
    this.place();
    this.measure();
    return this;
  }

  seek(time: number): void {
    const { motion } = this;
    if (!motion) return;
    this.until = motion.sample(time, this.origin, this.velocity);
    this.angle = motion.angle + motion.turn * time;
    this.place();
  }

  private place(): void {
    const { placement, origin, offset, angle, ownAngle } = this;
    const cosine = cos(angle);
    const sine = sin(angle);
    placement.at.x = origin.x + offset.x * cosine - offset.y * sine;
    placement.at.y = origin.y + offset.x * sine + offset.y * cosine;
    placement.cosine = ownAngle ? cos(angle + ownAngle) : cosine;
    placement.sine = ownAngle ? sin(angle + ownAngle) : sine;
  }

  private measure(): void {
    const { bounds, motion, origin, swing } = this;
    const { at, cosine, sine } = this.placement;
    const { left, right, bottom, top } = this.figure.bounds;
    const x = at.x + ((left + right) * cosine - (bottom + top) * sine) / 2;
    const y = at.y + ((left + right) * sine + (bottom + top) * cosine) / 2;
    const halfWidth = ((right - left) * Math.abs(cosine) + (top - bottom) * Math.abs(sine)) / 2;
    const halfHeight = ((right - left) * Math.abs(sine) + (top - bottom) * Math.abs(cosine)) / 2;
    bounds.clear();
    for (let i = 0; i < (motion?.waypoints.length ?? 1); i++) {
      const waypoint = motion?.waypoints.at(i).at ?? origin;
      middle.x = x + waypoint.x - origin.x;
      middle.y = y + waypoint.y - origin.y;
      bounds.include(middle, halfWidth + swing + PADDING, halfHeight + swing + PADDING);
    }
  }
}
