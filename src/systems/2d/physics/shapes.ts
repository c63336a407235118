import type { Collider, Shape } from '@dimforge/rapier2d-deterministic-compat';
import type { Entity } from '../../../ecs/entity';
import { cos, sin } from '../../../math/trigonometry';
import { Transform, createPose } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import { bodyAboveIn } from '../../physics/kit';
import { setSurface } from '../../physics/tuning';
import { type ShapeEntry, compare } from '../../physics/handle-maps';
import { BodyShape } from './components';
import type { Engine } from './engine';
import { figureOf, toRapier } from './geometry';
import { poseOnBody } from './poses';

const pose = createPose();

/** Tells Rapier what the game has done to shapes. */
export function syncShapes(engine: Engine): void {
  const { world, space, handles, rapier } = engine;
  const columns = world.columns(BodyShape);
  const { shape, width, height, radius, points } = columns;
  const { density, friction, restitution, sensor, oneWay, layer, hits } = columns;
  const sizes = [shape, width, height, radius];
  const surface = [density, friction, restitution, sensor, oneWay, layer, hits];

  const entities = world.query(BodyShape, Transform);
  for (let index = 0; index < entities.length; index++) {
    const e = entities[index];
    if (engine.nonFinite.has(e)) continue;
    let entry = handles.shapes.get(e);
    const body = entry?.body ?? bodyAboveIn(engine.kit, world, e);
    if (body) poseOnBody(world, e, body, pose);
    else worldPose(world, e, pose);

    const geometry = entry?.geometry ?? [];
    const outline = points[e];
    compare.with(geometry).noteRow(sizes, e);
    // Turning round to face left must not cost a symmetrical shape its contacts.
    if (outline.length) compare.note(pose.scaleX).note(pose.scaleY);
    else compare.note(Math.abs(pose.scaleX)).note(Math.abs(pose.scaleY));
    for (let i = 0; i < outline.length; i++) compare.note(outline[i][0]).note(outline[i][1]);
    const built = compare.changed() && build(engine, e);
    if (!entry && built) {
      const { handle } = space.createCollider(new rapier.ColliderDesc(built), engine.bodyOf(body));
      entry = { handle, birth: engine.birthOf(e), body, told: [], place: [], geometry };
      handles.shapes.set(e, entry);
      engine.owners.set(handle, e);
    } else if (built) engine.colliderOf(e)!.setShape(built);

    const moved = placeCollider(engine, e, entry!);
    const resurfaced = compare.with(entry!.told).noteRow(surface, e).changed();
    if (!built && !moved && !resurfaced) continue;
    if (resurfaced) resurface(engine, e, engine.colliderOf(e)!);
    engine.edited.add(e);
    engine.broadPhase.noteShape(e);
    engine.bodyOf(body)?.recomputeMassPropertiesFromColliders();
    engine.bodyOf(body)?.wakeUp();
  }
}

/** At `pose`. Returns whether that is a change. */
function placeCollider(engine: Engine, e: Entity, { body, place }: ShapeEntry): boolean {
  const { world, scale } = engine;
  const { offsetX, offsetY } = world.columns(BodyShape);
  const dx = offsetX[e] * pose.scaleX;
  const dy = offsetY[e] * pose.scaleY;
  const moved = compare.with(place).note(pose.x).note(pose.y).note(pose.angle).note(dx).note(dy).changed();
  if (moved) {
    const [cosine, sine] = [cos(pose.angle), sin(pose.angle)];
    const at = {
      x: (pose.x + dx * cosine - dy * sine) / scale,
      y: (pose.y + dx * sine + dy * cosine) / scale,
    };
    const collider = engine.colliderOf(e)!;
    collider[body ? 'setTranslationWrtParent' : 'setTranslation'](at);
    collider[body ? 'setRotationWrtParent' : 'setRotation'](pose.angle);
  }
  return moved;
}

/** At the scale in `pose`. */
function build(engine: Engine, e: Entity): Shape {
  const { world, scale, figures } = engine;
  const owner = `The BodyShape of entity ${e}`;
  figures.set(e, figureOf(world.get(e, BodyShape), owner, pose.scaleX / scale, pose.scaleY / scale));
  return toRapier(engine, figures.get(e)!);
}

function resurface(engine: Engine, e: Entity, collider: Collider): void {
  const { world, rapier } = engine;
  const { oneWay } = world.columns(BodyShape);
  setSurface(engine, e, collider);
  collider.setActiveHooks(oneWay[e] ? rapier.ActiveHooks.FILTER_CONTACT_PAIRS : rapier.ActiveHooks.NONE);
}
