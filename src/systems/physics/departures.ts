import type { Entity } from '../../ecs/entity';
import { Transform } from '../core/transform/transform';
import type { ContactLedger } from './contact-ledger';
import type { RapierEngine } from './engine';
import { bodyAboveIn, isBodyIn } from './kit';

/** Takes out of Rapier what has left the world, and the shapes that now belong to another body. Returns whether there was any. */
export function removeDeparted(engine: RapierEngine, log: ContactLedger): boolean {
  const { world, space, handles, nonFinite, kit } = engine;
  const { BodyShape, Joint } = kit;
  const goneBodies = new Set<Entity>();
  handles.bodies.forEach((entry, e) => {
    if (engine.isUnchanged?.(e)) return;
    if (entry.birth !== engine.birthOf(e) || !isBodyIn(kit, world, e) || nonFinite.has(e)) goneBodies.add(e);
  });

  const jointCount = handles.joints.size;
  handles.joints.forEach(({ handle, birth, a, b }, e) => {
    const stays = birth === engine.birthOf(e) && world.has(e, Joint) && !nonFinite.has(e);
    if (stays && !goneBodies.has(a) && !goneBodies.has(b)) return;
    space.removeImpulseJoint(space.getImpulseJoint(handle), true);
    handles.joints.delete(e);
  });

  const goneShapes = new Set<Entity>();
  handles.shapes.forEach((entry, e) => {
    if (engine.isUnchanged?.(e)) return;
    const { birth, body } = entry;
    const stays = birth === engine.birthOf(e) && world.has(e, BodyShape) && world.has(e, Transform);
    if (stays && !nonFinite.has(e) && body === bodyAboveIn(kit, world, e) && !goneBodies.has(body)) return;
    engine.removeShape(e);
    goneShapes.add(e);
  });
  engine.hasLostShapes = goneShapes.size > 0;
  if (goneShapes.size) log.endAllOf(goneShapes);

  for (const e of goneBodies) {
    space.removeRigidBody(engine.bodyOf(e)!);
    handles.bodies.delete(e);
    handles.displaced?.delete(e);
  }
  return goneBodies.size > 0 || goneShapes.size > 0 || handles.joints.size < jointCount;
}
