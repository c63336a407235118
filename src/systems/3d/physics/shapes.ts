import type { Entity } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import { usageError } from '../../../errors';
import { Hasher } from '../../../math/hasher';
import type { Vec3 } from '../../../math/rotation';
import { Transform } from '../../core/transform/transform';
import type { ContactLedger } from '../../physics/contact-ledger';
import { type ShapeEntry, compare } from '../../physics/handle-maps';
import { bodyAboveIn } from '../../physics/kit';
import { setSurface } from '../../physics/tuning';
import { type Placement, createPlacement } from '../space/placement';
import { DYNAMIC } from './bodies';
import { BodyShape3D, Character3D, RigidBody3D } from './components';
import type { Engine } from './engine';
import { type Figure, fittedFigure, sizedFigure, solidFigure, toRapier } from './figures';
import { fingerprintOf, fingerprintUnder, isFitted, trianglesUnder } from './mesh-sources';
import { POSE_LENGTH, notePose, offsetFrame, readNoted } from './poses';
import { toRotation, toVector } from './vectors';

const [CHARACTER_RADIUS, CHARACTER_HEIGHT] = [0.3, 1.8];
/** A character's capsule, which neither turns nor scales with its entity. */
const UPRIGHT = createPlacement();
const placement = createPlacement();

/** Tells Rapier what the game has done to shapes. */
export function syncShapes(engine: Engine, log: ContactLedger): void {
  const { world, handles, poses, figures, nonFinite } = engine;
  const columns = world.columns(BodyShape3D);
  const { shape, width, height, depth, radius, points, heights, sensor } = columns;
  const sizes = [shape, width, height, depth, radius, sensor];
  const surface = [
    columns.density,
    columns.friction,
    columns.restitution,
    sensor,
    columns.layer,
    columns.hits,
  ];
  const { type } = world.columns(RigidBody3D);
  const { marks } = engine.cache;
  const characters = world.table(Character3D);

  const entities = world.query(BodyShape3D, Transform);
  for (let index = 0; index < entities.length; index++) {
    const e = entities[index];
    if (marks[e] || nonFinite.has(e)) continue;
    let entry = handles.shapes.get(e);
    const body = entry?.body ?? bodyAboveIn(engine.kit, world, e);
    const walks = characters.has(body);
    const isCapsule = walks && body === e;
    const isDynamic = !!body && !walks && type[body] === DYNAMIC;
    const frame = isCapsule ? UPRIGHT : body ? poses.onBody(e, body, walks) : poses.inWorld(e);

    const geometry = entry?.geometry ?? [];
    const { scale } = frame;
    compare
      .with(geometry)
      .noteRow(sizes, e)
      .note(isCapsule ? 2 : Number(isDynamic));
    // Rounded, or a turning parent's last digits would have it made anew in every step.
    for (let i = 0; i < 3; i++) compare.note((scale[i] = Math.fround(scale[i])));
    const isListed = points[e].length > 0 || heights[e].length > 0;
    if (isListed) compare.note(fingerprintOfRows(points[e], heights[e]));
    if (!isCapsule && isFitted(columns, e)) compare.note(fingerprintUnder(world, e));
    const reshaped = compare.changed();
    let figure = figures.get(e);
    if (reshaped || figure === undefined)
      figures.set(e, (figure = figureFor(engine, e, geometry, scale, isCapsule, isDynamic)));
    if (reshaped) entry = rebuild(engine, log, e, body, geometry, figure);
    if (!entry || !figure) continue;

    const moved = placeCollider(engine, e, entry, frame, figure, isCapsule);
    const resurfaced = compare.with(entry.told).noteRow(surface, e).note(Number(isCapsule)).changed();
    if (!reshaped && !moved && !resurfaced) continue;
    if (resurfaced) setSurface(engine, e, engine.colliderOf(e)!);
    // A character must not hold back what it stands on.
    if (resurfaced && isCapsule) engine.colliderOf(e)!.setFriction(0);
    engine.edited.add(e);
    engine.bodyOf(body)?.recomputeMassPropertiesFromColliders();
    engine.bodyOf(body)?.wakeUp();
  }
  if (engine.hasLostShapes) for (const e of engine.made.keys()) if (!figures.has(e)) engine.made.delete(e);
}

function fingerprintOfRows(...lists: readonly number[][][]): number {
  const hasher = new Hasher();
  for (const rows of lists) {
    for (const row of rows) {
      for (let i = 0; i < row.length; i++) hasher.number(row[i]);
      hasher.word(row.length);
    }
  }
  return fingerprintOf(hasher);
}

/** Null while there are no meshes to fit it to. */
function figureFor(
  { world, made }: Engine,
  e: Entity,
  from: readonly number[],
  scale: Readonly<Vec3>,
  isCapsule: boolean,
  isDynamic: boolean,
): Figure | null {
  const last = made.get(e);
  if (last && isEqualData(last.from, from)) return last.figure;
  const form = world.get(e, BodyShape3D);
  const owner = `The BodyShape3D of entity ${e}`;
  let figure = isCapsule ? capsuleFigure(form, owner) : sizedFigure(form, scale, owner);
  if (!figure) {
    const triangles = trianglesUnder(world, e, scale);
    if (triangles.indices.length) figure = fittedFigure(form.shape, triangles, isDynamic || form.sensor);
  }
  if (isDynamic && (figure?.kind === 'mesh' || figure?.kind === 'heightField')) {
    throw usageError(
      `${owner} is a ${figure.kind}, which has no inside and so no mass, on a dynamic body. ` +
        "Use a 'hull', or children with a shape each.",
    );
  }
  made.set(e, { from: [...from], figure: figure ?? null });
  return figure ?? null;
}

function capsuleFigure(
  form: { shape: string } & Record<'radius' | 'height' | 'width' | 'depth', number>,
  owner: string,
): Figure {
  const radius = form.radius || CHARACTER_RADIUS;
  const height = form.height || Math.max(CHARACTER_HEIGHT, 2 * radius);
  if (form.width || form.depth || !['auto', 'capsule'].includes(form.shape) || height < 2 * radius) {
    throw usageError(
      `${owner} is a character's, which is always a capsule. Give only a \`radius\`, and a \`height\` of at least twice that.`,
    );
  }
  return solidFigure('capsule', [0, height / 2, 0], [radius, height / 2, radius]);
}

/** Makes, changes or removes a shape's collider. */
function rebuild(
  engine: Engine,
  log: ContactLedger,
  e: Entity,
  body: Entity,
  geometry: number[],
  figure: Figure | null,
): ShapeEntry | undefined {
  const { space, handles, rapier } = engine;
  const collider = engine.colliderOf(e);
  if (!figure) {
    if (!collider) return undefined;
    engine.removeShape(e);
    engine.edited.add(e);
    log.endAllOf(new Set([e]));
    return undefined;
  }
  const shape = toRapier(rapier, figure);
  if (collider) collider.setShape(shape);
  else {
    const { handle } = space.createCollider(new rapier.ColliderDesc(shape), engine.bodyOf(body));
    handles.shapes.set(e, { handle, birth: engine.birthOf(e), body, told: [], place: [], geometry });
    engine.owners.set(handle, e);
  }
  return handles.shapes.get(e);
}

/** Returns whether that is a change. */
function placeCollider(
  engine: Engine,
  e: Entity,
  { body, place }: ShapeEntry,
  frame: Placement,
  { center }: Figure,
  isCapsule: boolean,
): boolean {
  const { offsetX, offsetY, offsetZ } = engine.shapeColumns;
  let moved = notePose(place, frame);
  for (let i = 0; i < 3; i++) {
    const own = isCapsule ? 0 : (i === 0 ? offsetX : i === 1 ? offsetY : offsetZ)[e];
    const offset = own * frame.scale[i] + center[i];
    if (POSE_LENGTH + i < place.length && place[POSE_LENGTH + i] === offset) continue;
    place[POSE_LENGTH + i] = offset;
    moved = true;
  }
  if (!moved) return false;
  const { position, rotation } = offsetFrame(readNoted(place, placement), place);
  const collider = engine.colliderOf(e)!;
  collider[body ? 'setTranslationWrtParent' : 'setTranslation'](toVector(position));
  collider[body ? 'setRotationWrtParent' : 'setRotation'](toRotation(rotation));
  return true;
}
