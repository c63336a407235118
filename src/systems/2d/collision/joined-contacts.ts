import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { type Bodies, SENSOR } from './bodies';
import { Contacts, PLACE, ROW, SPAWN_ORDERS } from './contact-state';
import { isSmoothJoin, surfaceOf } from './map-solid';
import type { Motion } from './motion';
import type { ShapePair } from './shape-pair';
import { FIRST, FIRST_TIME, NORMAL_X, NORMAL_Y, STRIDE, type Touches } from './touches';

/** A contact with one piece of a map. The normal points out of the piece. */
interface PieceContact {
  readonly piece: Entity;
  readonly spawnOrder: number;
  /** -1 for a piece that is gone. */
  readonly body: number;
  readonly surface: string | undefined;
  readonly normalX: number;
  readonly normalY: number;
}

interface Arrival extends PieceContact {
  readonly touch: number;
  readonly time: number;
  readonly isSensed: boolean;
  isReached: boolean;
}

interface Visit {
  readonly standing: PieceContact[];
  readonly arrivals: Arrival[];
}

/** Makes one contact of those with neighbouring pieces of a map, so that crossing a join ends and starts nothing. */
export class JoinedContacts {
  /** The new touches that only carry on another contact. */
  readonly continuing = new Set<number>();

  constructor(private readonly world: EcsWorld) {}

  /** `entered` has the tick's new touches, earliest first, and `rows` the contacts from before, up to `end`. */
  join(entered: readonly number[], rows: Float64Array, end: number, touches: Touches, motion: Motion): void {
    const { bodies, pair } = touches;
    this.continuing.clear();
    if (!bodies.anyHasJoins || !entered.length) return;
    const visits = this.gatherArrivals(entered, touches);
    for (let at = 0; at < end && visits.size; at += ROW) {
      for (let side = 0; side < 2; side++) {
        const visit = visits.get(rows[at + side] as Entity);
        visit?.standing.push(...this.readRow(rows, at, side, bodies, motion));
      }
    }
    for (const [visitor, { standing, arrivals }] of visits) {
      const spread = (from: PieceContact): void => {
        for (const to of arrivals) {
          if (to === from || !continues(from, to, pair)) continue;
          this.link(visitor, from, to.piece);
          if (to.isReached) continue;
          to.isReached = true;
          this.continuing.add(to.touch);
          spread(to);
        }
      };
      standing.forEach(spread);
      for (const arrival of arrivals) {
        if (arrival.isReached) continue;
        arrival.isReached = true;
        spread(arrival);
      }
    }
  }

  /** Takes note that two entities parted, and emits the ends that follow from it. */
  part(a: Entity, b: Entity, emit: (a: Entity, b: Entity) => void): void {
    if (!this.leave(a, b, emit) && !this.leave(b, a, emit)) emit(a, b);
  }

  private leave(visitor: Entity, piece: Entity, emit: (a: Entity, b: Entity) => void): boolean {
    const { world } = this;
    const { joined } = world.resource(Contacts);
    const contacts = joined.get(visitor);
    if (!contacts?.some(({ pieces }) => pieces.includes(piece))) return false;
    for (const { first, spawnOrder, pieces } of contacts) {
      if (pieces.includes(piece)) pieces.splice(pieces.indexOf(piece), 1);
      if (pieces.length) continue;
      const remains = world.isAlive(first) && world.entities.spawnOrder[first] === spawnOrder;
      const other = remains ? first : piece;
      emit(Math.min(visitor, other) as Entity, Math.max(visitor, other) as Entity);
    }
    const left = contacts.filter(({ pieces }) => pieces.length);
    if (left.length) joined.set(visitor, left);
    else joined.delete(visitor);
    return true;
  }

  private link(visitor: Entity, from: PieceContact, piece: Entity): void {
    const { joined } = this.world.resource(Contacts);
    if (!joined.has(visitor)) joined.set(visitor, []);
    const contacts = joined.get(visitor)!;
    if (!contacts.some(({ pieces }) => pieces.includes(from.piece))) {
      contacts.push({ first: from.piece, spawnOrder: from.spawnOrder, pieces: [from.piece] });
    }
    for (const { pieces } of contacts) {
      if (pieces.includes(from.piece) && !pieces.includes(piece)) pieces.push(piece);
    }
  }

  private gatherArrivals(entered: readonly number[], touches: Touches): Map<Entity, Visit> {
    const { bodies, values } = touches;
    const visits = new Map<Entity, Visit>();
    for (const touch of entered) {
      const a = touches.a[touch];
      const b = touches.b[touch];
      if (!bodies.mapLayer[a] === !bodies.mapLayer[b]) continue;
      const body = bodies.mapLayer[b] ? b : a;
      const side = body === b ? 1 : -1;
      const visitor = bodies.entity[body === b ? a : b] as Entity;
      const piece = bodies.entity[body] as Entity;
      if (!visits.has(visitor)) visits.set(visitor, { standing: [], arrivals: [] });
      visits.get(visitor)!.arrivals.push({
        piece,
        spawnOrder: this.world.entities.spawnOrder[piece],
        body,
        surface: surfaceOf(this.world, piece),
        normalX: side * values[STRIDE * touch + FIRST + NORMAL_X],
        normalY: side * values[STRIDE * touch + FIRST + NORMAL_Y],
        touch,
        time: values[STRIDE * touch + FIRST_TIME],
        isSensed: bodies.kind[a] === SENSOR || bodies.kind[b] === SENSOR,
        isReached: false,
      });
    }
    return visits;
  }

  /** The row's contact, if the side that is not `side` is or was a piece of a map. */
  private readRow(
    rows: Float64Array,
    at: number,
    side: number,
    bodies: Bodies,
    motion: Motion,
  ): PieceContact[] {
    const { world } = this;
    const piece = rows[at + 1 - side] as Entity;
    const spawnOrder = rows[at + SPAWN_ORDERS + 1 - side];
    const body = world.entities.spawnOrder[piece] === spawnOrder ? motion.bodyOf(piece, bodies) : -1;
    if (body >= 0 && bodies.mapLayer[body] === NO_ENTITY) return [];
    const surface =
      body < 0 ? world.resource(Contacts).departed.get(piece)?.surface : surfaceOf(world, piece);
    const sign = side ? -1 : 1;
    const normalX = sign * rows[at + PLACE + NORMAL_X];
    const normalY = sign * rows[at + PLACE + NORMAL_Y];
    return [{ piece, spawnOrder, body, surface, normalX, normalY }];
  }
}

function continues(from: PieceContact, to: Arrival, pair: ShapePair): boolean {
  const { isBox } = pair.bodies;
  // Circles that touch, such as a row of coins, are not one surface.
  if (from.surface !== to.surface || !isBox[to.body]) return false;
  if (!to.isSensed && !isSmoothJoin(from, to)) return false;
  // An edit replaces pieces, and the new one is touched from the start of the tick.
  if (from.body < 0) return to.time === 0;
  pair.load(from.body, to.body);
  for (let index = -1; isBox[from.body] && (index = pair.loadParts(index + 1, 0)) >= 0;) {
    if (pair.hulls.gap <= pair.skin) return true;
  }
  return false;
}
