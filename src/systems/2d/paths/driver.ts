import type { Entity } from '../../../ecs/entity';
import type { Columns } from '../../../ecs/schema';
import { cos, sin } from '../../../math/trigonometry';
import { createPose } from '../../core/transform/transform';
import { Velocity } from '../../core/transform/velocity';
import type { World } from '../../core/world';
import { Collider } from '../collision/collider';
import type { agentFields } from './agents';
import { type BodyReader, bodyReader } from './body';
import { allGrids, gridEntity } from './grid-entity';
import { type Mover, type Spot, createMover } from './lattice';
import { OpenGrid, isPlaced } from './open-grid';
import { TOUCH } from './sweep';

/** Twice the rounding of an `f32`, as a share of its value. */
const ROUNDING = 1 / 4_194_304;
/** Shares of its speed: below the first, an agent has been held up, and with the second it gives way. */
const [HELD_UP, GIVING_WAY] = [0.4, 0.45];
/** How often in a second it is drawn anew who gives way. */
const TURNS = 3;

/**
 * What chasers and walkers share, for one run of a system: it finds an agent's place on its grid, and sets its velocity.
 * Lengths are in cells. They pass through fields, since as arguments they would be allocated for each agent.
 */
export class Driver {
  readonly body: BodyReader;
  /** The agent that `locate` read. */
  readonly mover: Mover = createMover();
  /** How near to a place is as good as on it. */
  slack = 0.5;
  /** For `drive`: the rest of the way after the aim. */
  beyond = 0.5;
  private givesWay = false;
  private readonly velocity;
  private readonly opened = new Map<Entity, OpenGrid | null>();
  private readonly parentPose = createPose();
  private grids: Entity[] | undefined;

  constructor(
    private readonly world: World,
    private readonly agents: Columns<typeof agentFields>,
  ) {
    this.body = world.local(bodyReader);
    this.body.poses.forget();
    this.velocity = world.columns(Velocity);
  }

  /** Reads an agent and stops it, and returns its grid if it has one. */
  locate(agent: Entity): OpenGrid | null {
    const { body, mover, agents } = this;
    body.read(agent);
    body.poses.resolve(this.world.hierarchy.parent[agent], this.parentPose);
    this.givesWay = this.shouldGiveWay(agent);
    this.velocity.x[agent] = this.velocity.y[agent] = 0;
    const grid = this.findGrid(agents.grid[agent]);
    const radius = agents.radius[agent] || body.radius;
    if (!grid || !Number.isFinite(mover.u + mover.v + radius)) return null;
    mover.half = grid.halfOf(radius);
    mover.limit = agents.maxCost[agent] / grid.cellSize;
    this.slack = TOUCH / 2 + ((Math.abs(body.x) + Math.abs(body.y)) * ROUNDING) / grid.cellSize;
    return grid;
  }

  /** Sends the agent towards `aim`, which `isEnd` of its way or not. Returns false if it has arrived instead. */
  drive(agent: Entity, { toWorld, cellSize }: OpenGrid, aim: Readonly<Spot>, isEnd: boolean): boolean {
    const { mover, velocity, agents } = this;
    const du = aim.u - mover.u;
    const dv = aim.v - mover.v;
    const distance = Math.sqrt(du * du + dv * dv);
    const toGo = distance + this.beyond - agents.stopDistance[agent] / cellSize;
    if (toGo <= this.slack && (isEnd || agents.stopDistance[agent] > 0)) return false;
    if (!distance) return true;
    const speed = agents.speed[agent] * (this.givesWay && !isEnd ? GIVING_WAY : 1);
    const rate = Math.min(speed / cellSize, Math.min(toGo, distance) / this.world.dt) / distance;
    const x = (toWorld[0] * du + toWorld[2] * dv) * rate;
    const y = (toWorld[1] * du + toWorld[3] * dv) * rate;
    // A velocity runs along the parent's axes.
    const { angle, scaleX, scaleY } = this.parentPose;
    velocity.x[agent] = scaleX && (angle ? x * cos(angle) + y * sin(angle) : x) / scaleX + 0;
    velocity.y[agent] = scaleY && (angle ? y * cos(angle) - x * sin(angle) : y) / scaleY + 0;
    return true;
  }

  /** Two that push alike would block a door for ever, so those that collisions have held up take turns to push less. */
  private shouldGiveWay(agent: Entity): boolean {
    const { velocity, world, parentPose } = this;
    const x = velocity.x[agent] * parentPose.scaleX;
    const y = velocity.y[agent] * parentPose.scaleY;
    const least = HELD_UP * this.agents.speed[agent];
    if (x * x + y * y >= least * least || !world.has(agent, Collider)) return false;
    const turn = Math.floor(world.time * TURNS);
    return Math.imul(Math.imul(agent, 0x9e3779b1) ^ Math.imul(turn, 0x85ebca77), 0x7feb352d) < 0;
  }

  /** The one given, or else the only one, or else the first that the agent is on. */
  private findGrid(given: Entity): OpenGrid | null {
    if (given) return this.world.isAlive(given) ? this.enter(given) : null;
    const grids = (this.grids ??= allGrids(this.world));
    for (let i = 0; i < grids.length; i++) {
      const grid = this.enter(grids[i]);
      if (grids.length === 1 || grid?.terrain.contains(this.mover.u, this.mover.v)) return grid;
    }
    return null;
  }

  private enter(entity: Entity): OpenGrid | null {
    const { world } = this;
    let grid = this.opened.get(entity);
    if (grid === undefined) {
      grid = isPlaced(world, gridEntity(world, entity)) ? new OpenGrid(world, entity) : null;
      this.opened.set(entity, grid);
    }
    grid?.spotOf(this.body, this.mover);
    return grid;
  }
}
