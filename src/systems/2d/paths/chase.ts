import type { Entity } from '../../../ecs/entity';
import { ChaseTarget } from '../../agents/agents';
import type { World } from '../../core/world';
import { Chase } from './agents';
import { Driver } from './driver';
import { Flow } from './flow';
import type { Lattice } from './lattice';

const { lost: LOST, moving: MOVING, arrived: ARRIVED } = Chase.fields.state.codes;

export function steerChasers(world: World): void {
  const chasers = world.query(Chase);
  if (!chasers.length) return;
  const { target, paused, state } = world.columns(Chase);
  const driver = new Driver(world, world.columns(Chase));
  const { body, mover } = driver;
  const { spawnOrder } = world.entities;
  // In the local part, a plugin's own queries pass over shared entities.
  const marked = [...new Set([...world.shared.query(ChaseTarget), ...world.query(ChaseTarget)])];
  marked.sort((a, b) => spawnOrder[a] - spawnOrder[b]);
  // By lattice, which belongs to one grid, and by target, with 0 for those that are marked.
  const flows = new Map<Lattice, Map<number, Flow>>();

  for (let i = 0; i < chasers.length; i++) {
    const e = chasers[i];
    if (paused[e]) continue;
    state[e] = LOST;
    const grid = driver.locate(e);
    if (!grid) continue;
    const lattice = grid.terrain.latticeFor(mover.half);
    const quarry = world.isAlive(target[e]) ? target[e] : 0;
    if (!flows.has(lattice)) flows.set(lattice, new Map());
    let flow = flows.get(lattice)!.get(quarry);
    if (!flow) {
      const goals = [];
      for (const one of quarry ? [quarry as Entity] : marked) goals.push(grid.spotOf(body.read(one)));
      flows.get(lattice)!.set(quarry, (flow = new Flow(world, lattice, goals)));
    }
    if (!flow.steer(mover)) continue;
    driver.beyond = flow.beyond;
    state[e] = driver.drive(e, grid, flow.aim, !!flow.goal) ? MOVING : ARRIVED;
  }
}
