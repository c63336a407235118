// For tests: a player who sees where things are, and can do nothing but press keys.
import { type Entity, Transform } from 'tandem-engine';
import { Character, RigidBody } from 'tandem-engine/physics';
import type { simulate } from 'tandem-engine/testing';
import { Crate, Enemy, Hero, Run, Walker } from './state';

const TILE = 16;

/** Places are in the map's columns. */
export class Player {
  private arrow = 0;

  constructor(private readonly sim: Awaited<ReturnType<typeof simulate>>) {}

  private columnOf(entity: Entity): number {
    return this.sim.world.get(entity, Transform).x / TILE - 0.5;
  }

  get column(): number {
    return this.columnOf(this.sim.world.single(Hero));
  }

  private get body(): { vx: number; grounded: boolean } {
    return this.sim.world.get(this.sim.world.single(Hero), Character);
  }

  private lean(direction: number): void {
    if (direction === this.arrow) return;
    if (this.arrow) this.sim.release(this.arrow < 0 ? 'ArrowLeft' : 'ArrowRight');
    if (direction) this.sim.hold(direction < 0 ? 'ArrowLeft' : 'ArrowRight');
    this.arrow = direction;
  }

  /** Heads for a column, or else stands, until `isDone`. */
  private go(column: number | null, isDone: () => boolean): this {
    for (let tick = 0; tick < 900; tick++) {
      // Lets go early, to come to rest there.
      const left = column === null ? 0 : column - this.column - (this.body.vx * 0.05) / TILE;
      this.lean(Math.abs(left) < 0.15 ? 0 : Math.sign(left));
      const { phase } = this.sim.step().world.resource(Run);
      if (phase === 'hurt') throw new Error(`Hurt at column ${this.column}, on the way to ${column}.`);
      if (phase === 'finished' || isDone()) return this;
    }
    throw new Error(`Stuck at column ${this.column}, on the way to ${column}.`);
  }

  run(column: number): this {
    return this.go(column, () => Math.abs(column - this.column) < 0.5 && this.body.grounded);
  }

  jump(column: number): this {
    this.sim.hold('Space');
    this.go(column, () => this.body.grounded).sim.release('Space');
    return this;
  }

  /** Runs at the next beetle, and jumps over it or onto it. */
  vault(column: number): this {
    const isClose = (beetle: Entity): boolean => Math.abs(this.columnOf(beetle) - this.column - 1) < 1;
    return this.go(column, () => this.sim.world.query(Walker).some(isClose)).jump(column);
  }

  /** Waits until a lift is at a column and a row. */
  awaitLift(column: number, row: number): this {
    const { world } = this.sim;
    const isThere = (body: Entity): boolean =>
      !world.has(body, Enemy) &&
      !world.has(body, Crate) &&
      Math.abs(this.columnOf(body) - column) + Math.abs(world.get(body, Transform).y / TILE + row + 0.5) <
        0.3;
    return this.go(null, () => world.query(RigidBody).some(isThere));
  }

  drop(): this {
    this.sim.hold('ArrowDown').step(2).release('ArrowDown');
    return this.go(null, () => this.body.grounded);
  }
}

export function playMeadow(player: Player): void {
  player
    .run(13)
    .jump(18)
    .run(28)
    .vault(34)
    .run(34)
    .jump(38)
    .run(40)
    .jump(45)
    .vault(53)
    .run(53)
    .jump(57)
    .jump(62);
  player.run(74.4).jump(75).jump(77).vault(88).run(92);
  player.awaitLift(94, 9).jump(95).awaitLift(101, 9).jump(105).run(108).run(114);
  player.run(117).jump(123).vault(131).run(133);
}

export function playRuins(player: Player): void {
  player.run(8).jump(12.5).jump(16).run(17).jump(22.5).jump(25).jump(34).run(39);
  player
    .awaitLift(42, 12)
    .jump(42)
    .awaitLift(42, 5)
    .jump(45)
    .vault(54)
    .run(55)
    .drop()
    .drop()
    .run(59.3)
    .jump(63);
  player.vault(72).run(74).jump(76).jump(80).run(87.5).awaitLift(90, 10).jump(91).awaitLift(99, 10).jump(103);
  player.run(109.5).jump(115).run(116).jump(118).jump(122).jump(124).run(129).run(138);
}
