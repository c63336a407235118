import type { Entity } from '../../../ecs/entity';
import { cos, sin } from '../../../math/trigonometry';
import { createPose } from '../../core/transform/transform';
import { Velocity } from '../../core/transform/velocity';
import type { World } from '../../core/world';
import { Collider } from '../collision/collider';
import { type BodyReader, bodyReader } from './body';
import { allGrids } from './grid-entity';
import type { Spot } from './lattice';
import { OpenGrid } from './open-grid';
import { TOUCH } from './sweep';

/** Twice the rounding of an `f32`, as a share of its value. */
const ROUNDING = 1 / 4_194_304;

/** Shares of its speed: below the first, an agent has been held up, and with the second it gives way. */
const [HELD_UP, GIVING_WAY] = [0.4, 0.45];
/** How often in a second it is drawn anew who gives way. */
const TURNS = 3;

/** What chasers and walkers share, for one run of a system: it finds an agent's place on its grid, and sets its velocity. */
export class Driver {
  readonly body: BodyReader;
  /** Where the agent that `locate` read is. */
  readonly spot: Spot = { u: 0.5, v: 0.5 };
  private readonly velocity;
  private readonly opened = new Map<Entity, OpenGrid>();
  private readonly parentPose = createPose();
  private grids: Entity[] | undefined;

  constructor(private readonly world: World) {
    this.body = world.local(bodyReader);
    this.body.poses.forget();
    this.velocity = world.columns(Velocity);
  }

  /** Reads an agent, and returns its grid: the one given, or else the only one, or else the first that it is on. */
  locate(agent: Entity, given: Entity): OpenGrid | null {
    this.body.read(agent);
    if (given) return this.world.isAlive(given) ? this.enter(given) : null;
    const grids = (this.grids ??= allGrids(this.world));
    for (let i = 0; i < grids.length; i++) {
      const grid = this.enter(grids[i]);
      if (grids.length === 1 || grid.terrain.contains(this.spot.u, this.spot.v)) return grid;
    }
    return null;
  }

  /** In cells. */
  distanceTo({ u, v }: Readonly<Spot>): number {
    const du = u - this.spot.u;
    const dv = v - this.spot.v;
    return Math.sqrt(du * du + dv * dv);
  }

  /** In cells: how near to a place is as good as on it. */
  slackOn({ cellSize }: OpenGrid): number {
    return TOUCH / 2 + ((Math.abs(this.body.x) + Math.abs(this.body.y)) * ROUNDING) / cellSize;
  }

  /** Sends the agent towards `aim`, by at most `most` cells in this tick. */
  drive(
    agent: Entity,
    { toWorld, cellSize }: OpenGrid,
    aim: Readonly<Spot>,
    speed: number,
    most: number,
  ): void {
    const { world, spot, velocity } = this;
    const distance = this.distanceTo(aim);
    if (!distance) return this.stop(agent);
    const rate = Math.min(speed / cellSize, Math.min(most, distance) / world.dt) / distance;
    let x = (toWorld[0] * (aim.u - spot.u) + toWorld[2] * (aim.v - spot.v)) * rate;
    let y = (toWorld[1] * (aim.u - spot.u) + toWorld[3] * (aim.v - spot.v)) * rate;
    const parent = world.parent(agent);
    if (parent) {
      // A velocity runs along the parent's axes.
      const { angle, scaleX, scaleY } = this.body.poses.resolve(parent, this.parentPose);
      const along = angle ? x * cos(angle) + y * sin(angle) : x;
      y = scaleY && (angle ? y * cos(angle) - x * sin(angle) : y) / scaleY;
      x = scaleX && along / scaleX;
    }
    velocity.x[agent] = x + 0;
    velocity.y[agent] = y + 0;
  }

  /**
   * The speed for an agent that is not yet in sight of its goal. Two that push alike would block a door for ever, so those that
   * collisions held up in the last tick take turns to push less.
   */
  paceOf(agent: Entity, speed: number): number {
    const { velocity, world } = this;
    if (!world.has(agent, Collider)) return speed;
    const { scaleX, scaleY } = this.body.poses.resolve(world.parent(agent) ?? 0, this.parentPose);
    const x = velocity.x[agent] * scaleX;
    const y = velocity.y[agent] * scaleY;
    if (x * x + y * y >= HELD_UP * HELD_UP * speed * speed) return speed;
    const lot = Math.imul(
      Math.imul(agent, 0x9e3779b1) ^ Math.imul(Math.floor(world.time * TURNS), 0x85ebca77),
      0x7feb352d,
    );
    return lot < 0 ? speed * GIVING_WAY : speed;
  }

  stop(agent: Entity): void {
    this.velocity.x[agent] = this.velocity.y[agent] = 0;
  }

  private enter(entity: Entity): OpenGrid {
    let grid = this.opened.get(entity);
    if (!grid) this.opened.set(entity, (grid = new OpenGrid(this.world, entity)));
    grid.spotOf(this.body, this.spot);
    return grid;
  }
}
