import { hypot, lerp } from '../../../math/scalar';
import type { Mover } from './mover';

/** Seconds ahead for which an agent looks for collisions, and the soonest that it reckons with. */
const [HORIZON, SOONEST] = [1, 0.15];
/** The room that agents leave in passing, as a share of their radii. */
const PASSING = 1.15;
/** Seconds in which an overlap is undone, or a gap closed. */
const PARTING = 0.1;
/** The share of their radii by which the one with the right of way may press into the other, so that no door jams. */
const PRESSING = 0.15;
const MAX_NEIGHBOURS = 8;

const neighbours: Mover[] = [];
const gaps: number[] = [];

/** Changes the velocities that agents want, so that they pass each other. Each goes by the others' last ones. */
export function avoidEachOther(movers: readonly Mover[], dt: number): void {
  const row = [...movers].sort((a, b) => a.position[0] - b.position[0] || a.entity - b.entity);
  let widest = 0;
  for (const { radius } of row) widest = Math.max(widest, radius);
  for (let i = 0; i < row.length; i++) {
    const mover = row[i];
    if (!mover.isSteered || !mover.spot) continue;
    findNeighbours(row, i, mover.radius + widest + (mover.remaining ? mover.speed * HORIZON : 0));
    if (!neighbours.length) continue;
    if (mover.remaining) sidestep(mover);
    // Close to others it changes its mind slowly, or a packed crowd would shiver.
    if (mover.remaining && gaps[0] < (mover.radius + neighbours[0].radius) * PASSING) {
      const kept = Math.max(1 - dt / PARTING, 0);
      mover.x = lerp(mover.x, mover.lastX, kept);
      mover.z = lerp(mover.z, mover.lastZ, kept);
    }
    // Twice, since making room for one may close in on another.
    for (let round = 0; round < 2; round++)
      for (let k = neighbours.length - 1; k >= 0; k--) keepApart(mover, neighbours[k], dt);
    const excess = hypot(mover.x, mover.z) / mover.speed;
    if (!(excess > 1)) continue;
    mover.x /= excess;
    mover.z /= excess;
  }
}

/** Lists the nearest on its own floor, nearest first. The row is in order of x. */
function findNeighbours(row: readonly Mover[], index: number, reach: number): void {
  const { position, height } = row[index];
  neighbours.length = gaps.length = 0;
  for (let step = -1; step <= 1; step += 2) {
    for (let i = index + step; i >= 0 && i < row.length; i += step) {
      const other = row[i].position;
      const limit = gaps.length === MAX_NEIGHBOURS ? gaps[MAX_NEIGHBOURS - 1] : reach;
      if (Math.abs(other[0] - position[0]) >= limit) break;
      const gap = hypot(other[0] - position[0], other[2] - position[2]);
      if (gap >= limit || other[1] - position[1] >= height || position[1] - other[1] >= row[i].height)
        continue;
      let at = Math.min(gaps.length, MAX_NEIGHBOURS - 1);
      for (; at > 0 && gaps[at - 1] > gap; at--) {
        gaps[at] = gaps[at - 1];
        neighbours[at] = neighbours[at - 1];
      }
      gaps[at] = gap;
      neighbours[at] = row[i];
    }
  }
}

/** Veers so as to just miss the neighbour that it would meet first. */
function sidestep(mover: Mover): void {
  const { position, spot } = mover;
  let soonest = Math.min(HORIZON, mover.remaining / mover.speed + SOONEST);
  let veerX = 0;
  let veerZ = 0;
  for (const other of neighbours) {
    const dx = other.position[0] - position[0];
    const dz = other.position[2] - position[2];
    const closingX = mover.x - other.lastX;
    const closingZ = mover.z - other.lastZ;
    const closing = hypot(closingX, closingZ);
    const ahead = (dx * closingX + dz * closingZ) / closing;
    // Where the other will be as they pass: above 0, to its right.
    const aside = (dz * closingX - dx * closingZ) / closing;
    const room = (mover.radius + other.radius) * PASSING;
    if (!(ahead > 0 && Math.abs(aside) < room) || dx * mover.x + dz * mover.z <= 0) continue;
    const time = (ahead - Math.sqrt(room * room - aside * aside)) / closing;
    if (time >= soonest) continue;
    soonest = time;
    // Head on, both keep to their right.
    let side = aside > room / 100 ? -1 : 1;
    const rightX = -closingZ / closing;
    const rightZ = closingX / closing;
    if (!other.remaining) {
      // One that stands will not make room, so a wall may leave only its other side.
      const { surface } = mover.level!;
      const fits = (way: number): boolean =>
        !!surface.line(spot!, [
          other.position[0] + rightX * way * room,
          other.position[1],
          other.position[2] + rightZ * way * room,
        ]);
      if (!fits(side) && fits(-side)) side = -side;
    }
    const pace = Math.min((room + side * aside) / Math.max(time, SOONEST), mover.speed) * side;
    veerX = rightX * pace;
    veerZ = rightZ * pace;
  }
  mover.x += veerX;
  mover.z += veerZ;
}

/** Chasers give way to walkers, or they would wall in their quarry. Among equals, whoever is nearer to its goal goes first. */
function leads(mover: Mover, other: Mover): boolean {
  if (!mover.remaining || !other.isSteered) return false;
  if (mover.isChasing !== other.isChasing) return other.isChasing;
  return other.remaining > 0 && (mover.remaining - other.remaining || mover.entity - other.entity) < 0;
}

/** Takes out the part of the velocity that would close more than its share of the gap, or adds what undoes an overlap. */
function keepApart(mover: Mover, other: Mover, dt: number): void {
  const dx = other.position[0] - mover.position[0];
  const dz = other.position[2] - mover.position[2];
  const apart = hypot(dx, dz);
  const towardsX = apart ? dx / apart : mover.entity < other.entity ? 1 : -1;
  const towardsZ = apart ? dz / apart : 0;
  const radii = mover.radius + other.radius;
  const gap = apart - radii * (leads(mover, other) ? 1 - PRESSING : 1);
  const allowed = gap / Math.max(PARTING, 2 * dt);
  const excess = mover.x * towardsX + mover.z * towardsZ - allowed;
  if (excess <= 0) return;
  mover.x -= towardsX * excess;
  mover.z -= towardsZ * excess;
}
