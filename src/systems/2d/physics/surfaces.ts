// A map layer is cut into many shapes, but those that are alike and adjoin are one surface to the game. A contact
// that passes from one to the next goes on, under the name of the shape on which it began.
import type { Entity } from '../../../ecs/entity';
import { MapSolid, isSmoothJoin, surfaceOf } from '../collision/map-solid';
import { type ContactEntry, type SurfaceContact, pairKey } from '../../physics/handle-maps';
import { BodyShape } from './components';
import type { BodyContactPoint } from './contacts';
import { Gap, gapBetween, overlapAcross } from './convex';
import type { Engine } from './engine';
import { measureContact, pairAtRest } from './measure';
import { Placer } from './placing';

/** A contact that began in this step. The normal points towards the entry's `a`. */
export interface Start {
  readonly entry: ContactEntry;
  readonly place: BodyContactPoint;
  /** A share of the tick. */
  readonly time: number;
}

/** Metres that rounding may leave between shapes that adjoin. */
const ROUNDING = 0.002;

/** The same text for shapes that are alike, or null for one that stands alone. */
export function surfaceKey({ world }: Engine, shape: Entity): string | null {
  return world.has(shape, MapSolid) ? surfaceOf(world, shape) : null;
}

/** The pair that the game knows a contact by, with the lower id as `a`. */
export function reportedPair({ a, b, surface }: ContactEntry): { a: Entity; b: Entity } {
  if (!surface) return { a, b };
  const { visitor, reported } = surface;
  return visitor < reported ? { a: visitor, b: reported } : { a: reported, b: visitor };
}

/** Notes which surface a contact is with, if any. The normal points towards the entry's `a`. */
function classify(engine: Engine, entry: ContactEntry, normalX: number, normalY: number): void {
  const isFirst = !!surfaceKey(engine, entry.a);
  const [shape, visitor, sign] = isFirst ? [entry.a, entry.b, -1] : [entry.b, entry.a, 1];
  const key = surfaceKey(engine, shape);
  const normal = { normalX: normalX * sign + 0, normalY: normalY * sign + 0 };
  entry.surface = key ? { key, shape, visitor, reported: shape, ...normal } : null;
}

/** Classifies the contacts of a save that has no surfaces in it. */
export function classifySavedContacts(engine: Engine): void {
  for (const entry of engine.handles.contacts.values()) {
    if (entry.surface !== undefined) return;
    const { normal } = measureContact(engine, entry.a, entry.b);
    classify(engine, entry, normal.x, normal.y);
  }
}

/** Leaves out the starts and ends that are only a step from one shape of a surface to the next. */
export function mergeAtJoins(
  engine: Engine,
  starts: Start[],
  ends: ContactEntry[],
): { starts: Start[]; ends: ContactEntry[] } {
  const { contacts, shapes } = engine.handles;
  for (const { entry, place } of starts) classify(engine, entry, place.normalX, place.normalY);
  const fresh = new Set(starts.flatMap(({ entry }) => entry.surface ?? []));
  if (!fresh.size && !ends.some(({ surface }) => surface) && !engine.hasLostShapes) return { starts, ends };

  const standing = [...contacts.values()].flatMap(({ surface }) => surface ?? []);
  const leaving = ends.flatMap(({ surface }) => surface ?? []);
  const continued = new Set<SurfaceContact>();
  const earlier = byVisitor([...standing, ...leaving].filter((contact) => !fresh.has(contact)));
  for (const [visitor, pending] of byVisitor(fresh)) {
    continueContacts(engine, earlier.get(visitor) ?? [], pending, continued);
  }

  const nameOf = ({ visitor, reported }: SurfaceContact): string => `${visitor} ${reported}`;
  const successors = new Map(standing.map((contact) => [nameOf(contact), contact.shape]));
  const accountedFor = new Set(successors.keys());
  const isLast = ({ surface }: ContactEntry): boolean =>
    !surface || (!accountedFor.has(nameOf(surface)) && !!accountedFor.add(nameOf(surface)));
  const reportedEnds = ends.filter(isLast);
  // An edit of the map can despawn the shape that a contact is known by.
  for (const contact of standing) {
    if (!shapes.has(contact.reported)) contact.reported = successors.get(nameOf(contact))!;
  }
  return {
    starts: starts.filter(({ entry }) => !entry.surface || !continued.has(entry.surface)),
    ends: reportedEnds,
  };
}

function byVisitor(contacts: Iterable<SurfaceContact>): Map<Entity, SurfaceContact[]> {
  const groups = new Map<Entity, SurfaceContact[]>();
  for (const contact of contacts) {
    if (!groups.get(contact.visitor)?.push(contact)) groups.set(contact.visitor, [contact]);
  }
  return groups;
}

/** Spreads each known contact's name to the new ones that it leads to. The earliest of the rest is a real start. */
function continueContacts(
  engine: Engine,
  known: SurfaceContact[],
  pending: SurfaceContact[],
  continued: Set<SurfaceContact>,
): void {
  for (let i = 0; pending.length; i++) {
    if (i === known.length) known.push(pending.shift()!);
    const from = known[i];
    for (const next of pending.filter((contact) => leadsTo(engine, from, contact))) {
      next.reported = from.reported;
      continued.add(next);
      known.push(...pending.splice(pending.indexOf(next), 1));
    }
  }
}

function leadsTo(engine: Engine, from: SurfaceContact, next: SurfaceContact): boolean {
  if (from.reported === next.shape) return true;
  if (from.key !== next.key) return false;
  const { world, handles, edited } = engine;
  const { sensor } = world.columns(BodyShape);
  const isSensed = !!(sensor[next.shape] || sensor[next.visitor]);
  if (!isSensed && !isSmoothJoin(from, next)) return false;
  // An edit of the map has replaced the shape.
  if (!handles.shapes.has(from.shape)) return true;
  // A fast body slides over several shapes in one step.
  const hasLeft = !handles.contacts.has(pairKey(from.visitor, from.shape));
  if (!isSensed && hasLeft && !edited.has(handles.shapes.get(next.visitor)!.body)) return true;
  return adjoin(engine, from.shape, next.shape, !!sensor[next.shape]);
}

/** Whether two shapes touch, and if asked, at more than a corner. Circles never do, so each coin of a row counts. */
function adjoin(engine: Engine, first: Entity, second: Entity, alongEdge: boolean): boolean {
  const { own, other } = pairAtRest(engine, first, second);
  const placer = new Placer();
  const gap = new Gap();
  const [these, those] = [own, other].map(({ figure, placement }) =>
    figure.pieces.filter(({ radius }) => !radius).map((piece) => placer.place(piece, placement)),
  );
  return these.some((a) =>
    those.some((b) => {
      gapBetween(a, b, gap);
      if (gap.distance > ROUNDING) return false;
      const isLine = a.corners.length === 2 || b.corners.length === 2;
      return !alongEdge || isLine || overlapAcross(a, b, gap.normal) > 2 * ROUNDING;
    }),
  );
}
