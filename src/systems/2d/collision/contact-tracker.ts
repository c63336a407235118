import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { type EventType, event } from '../../../frame/event-type';
import type { Bodies } from './bodies';
import { Contacts, PLACE, ROW, SPAWN_ORDERS, repeatsPair } from './contact-state';
import { grown } from './growth';
import { JoinedContacts } from './joined-contacts';
import { MapSolid, surfaceOf } from './map-solid';
import type { Motion } from './motion';
import {
  FIRST,
  FIRST_TIME,
  GAP,
  LAST,
  NORMAL_X,
  NORMAL_Y,
  POINT_X,
  POINT_Y,
  SIDE,
  SIDES,
  STRIDE,
  type Touches,
} from './touches';

/** `a` has the lower id. */
export interface ContactPair {
  readonly a: Entity;
  readonly b: Entity;
}

/** Where two colliders touch, in the world. */
export interface ContactPoint {
  readonly x: number;
  readonly y: number;
  readonly normalX: number;
  readonly normalY: number;
}

/** Two colliders began to touch. The normal points from `b` towards `a`. */
export const ContactStarted: EventType<ContactPair & ContactPoint> = event('tandem:ContactStarted');
/** Two colliders parted, or one of them is gone. */
export const ContactEnded: EventType<ContactPair> = event('tandem:ContactEnded');

/** Compares a tick's touches with the contacts before it, and emits the differences. */
export class ContactTracker {
  /** Rises whenever the rows are written. */
  version = 0;
  private sorted = new Int32Array(0);
  private halfSorted = new Int32Array(0);
  private starts = new Int32Array(0);
  private before = new Float64Array(0);
  private readonly entered: number[] = [];
  /** Pairs of ids. */
  private readonly parted: Entity[] = [];
  private readonly joins: JoinedContacts;

  constructor(private readonly world: EcsWorld) {
    this.joins = new JoinedContacts(world);
  }

  /** Offers the standing contacts to this tick's touches. */
  renew(motion: Motion, bodies: Bodies, touches: Touches): void {
    const { rows, end } = this.world.resource(Contacts).table;
    const { spawnOrder } = this.world.entities;
    for (let at = 0; at < end; at += ROW) {
      const a = rows[at] | 0;
      const b = rows[at + 1] | 0;
      if (spawnOrder[a] !== rows[at + SPAWN_ORDERS] || spawnOrder[b] !== rows[at + SPAWN_ORDERS + 1])
        continue;
      if (repeatsPair(rows, at)) continue;
      const bodyA = motion.bodyOf(a, bodies);
      const bodyB = motion.bodyOf(b, bodies);
      if (bodyA >= 0 && bodyB >= 0) touches.renew(bodyA, bodyB);
    }
  }

  update(motion: Motion, bodies: Bodies, touches: Touches): void {
    const { world, entered, parted } = this;
    const { table, departed } = world.resource(Contacts);
    const { spawnOrder } = world.entities;
    const { values } = touches;
    for (const [entity, { tick }] of departed) {
      if (world.tick - tick < 2) break;
      departed.delete(entity);
    }
    this.sort(bodies, touches);
    const { end } = table;
    const before = (this.before = grown(this.before, end));
    before.set(table.rows.subarray(0, end));
    const needed = ROW * (touches.count + touches.sidesEnd / SIDE);
    // Snapshots and hashes cover the spare room too, so it is given back once a crowd is gone.
    // For the same reason its size cannot follow `roomFor`, which is free to change.
    const room = 2 * needed + 16;
    if (needed > table.rows.length || 4 * room < table.rows.length) table.rows = new Float64Array(room);
    const { rows } = table;
    let old = 0;
    let length = 0;
    let enters = 0;
    let partings = 0;
    const part = (a: number, b: number): void => {
      parted[partings++] = a as Entity;
      parted[partings++] = b as Entity;
    };
    for (let i = 0; i < touches.count; i++) {
      const touch = this.sorted[i];
      const a = bodies.entity[touches.a[touch]];
      const b = bodies.entity[touches.b[touch]];
      let isKnown = false;
      for (; old < end && (before[old] < a || (before[old] === a && before[old + 1] <= b)); old += ROW) {
        isKnown =
          before[old] === a &&
          before[old + 1] === b &&
          before[old + SPAWN_ORDERS] === spawnOrder[a] &&
          before[old + SPAWN_ORDERS + 1] === spawnOrder[b];
        if (!isKnown && !repeatsPair(before, old)) part(before[old] | 0, before[old + 1] | 0);
      }
      const at = STRIDE * touch;
      // It takes a real touch to begin a contact, and more than the skin to end it, so none flickers.
      if (!isKnown && values[at + FIRST_TIME] === Infinity) continue;
      if (!isKnown) entered[enters++] = touch;
      if (values[at + GAP] === Infinity) {
        if (isKnown) part(a, b);
        continue;
      }
      rows[length++] = a;
      rows[length++] = b;
      rows[length++] = spawnOrder[a];
      rows[length++] = spawnOrder[b];
      for (let k = 0; k < ROW - PLACE; k++) rows[length++] = values[at + LAST + k];
      for (let side = values[at + SIDES] | 0; side < values[at + SIDES + 1]; side += SIDE, length += ROW) {
        rows.copyWithin(length, length - ROW, length - ROW + PLACE);
        for (let k = 0; k < SIDE; k++) rows[length + PLACE + k] = touches.sides[side + k];
      }
    }
    for (; old < end; old += ROW) if (!repeatsPair(before, old)) part(before[old] | 0, before[old + 1] | 0);
    rows.fill(0, length, end);
    table.end = length;
    entered.length = enters;
    this.version++;
    const byTime = (p: number, q: number): number =>
      Math.sign(values[STRIDE * p + FIRST_TIME] - values[STRIDE * q + FIRST_TIME]) | 0;
    this.joins.join(entered.sort(byTime), before, end, touches, motion);
    for (let i = 0; i < partings; i += 2) this.joins.part(parted[i], parted[i + 1], this.exit);
    this.announce(bodies, touches);
  }

  private announce(bodies: Bodies, touches: Touches): void {
    const { values } = touches;
    for (const touch of this.entered) {
      const a = bodies.entity[touches.a[touch]] as Entity;
      const b = bodies.entity[touches.b[touch]] as Entity;
      const at = STRIDE * touch + FIRST;
      if (!this.joins.continuing.has(touch))
        this.world.emitUncopied(ContactStarted, {
          a,
          b,
          x: values[at + POINT_X],
          y: values[at + POINT_Y],
          normalX: values[at + NORMAL_X],
          normalY: values[at + NORMAL_Y],
        });
      if (values[STRIDE * touch + GAP] === Infinity) this.joins.part(a, b, this.exit);
    }
  }

  private readonly exit = (a: Entity, b: Entity): void => {
    this.world.emitUncopied(ContactEnded, { a, b });
  };

  /** By counting: first on `b`, then on `a`. */
  private sort(bodies: Bodies, { count, a, b }: Touches): void {
    const sorted = (this.sorted = grown(this.sorted, count));
    const halfSorted = (this.halfSorted = grown(this.halfSorted, count));
    const starts = (this.starts = grown(this.starts, bodies.count + 1));
    for (let pass = 0; pass < 2 && count; pass++) {
      const keys = pass ? a : b;
      starts.fill(0, 0, bodies.count + 1);
      for (let touch = 0; touch < count; touch++) starts[keys[touch] + 1]++;
      for (let body = 0; body < bodies.count; body++) starts[body + 1] += starts[body];
      for (let i = 0; i < count; i++) {
        if (pass) sorted[starts[a[halfSorted[i]]]++] = halfSorted[i];
        else halfSorted[starts[b[i]]++] = i;
      }
    }
  }
}

export const contactTracker = (world: EcsWorld): ContactTracker => new ContactTracker(world);

export function noteDeparture(world: EcsWorld, entity: Entity): void {
  const { departed } = world.resource(Contacts);
  const stores = world.tables.filter((store) => store.has(entity));
  // The map stays in order of time. The names are sorted because stores are made in order of first use.
  departed.delete(entity);
  departed.set(entity, {
    tick: world.tick,
    components: stores.map((store) => store.definition.id).sort(),
    ...(world.has(entity, MapSolid) && { surface: surfaceOf(world, entity) }),
  });
}
