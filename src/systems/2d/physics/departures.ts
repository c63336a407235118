import type { Entity } from '../../../ecs/entity';
import { Transform } from '../../core/transform/transform';
import { isBody } from './bodies';
import { BodyShape, Joint } from './components';
import type { Engine } from './engine';
import { bodyAbove } from './shapes';
import type { ContactLog } from './contact-log';

/** Takes out of Rapier what has left the world, and the shapes that now belong to another body. Returns whether there was any. */
export function removeDeparted(engine: Engine, log: ContactLog): boolean {
  const { world, space, handles, nonFinite } = engine;
  const goneBodies = new Set<Entity>();
  handles.bodies.forEach(({ birth }, e) => {
    if (birth !== engine.birthOf(e) || !isBody(world, e) || nonFinite.has(e)) goneBodies.add(e);
  });

  const jointCount = handles.joints.size;
  handles.joints.forEach(({ handle, birth, a, b }, e) => {
    const stays = birth === engine.birthOf(e) && world.has(e, Joint) && !nonFinite.has(e);
    if (stays && !goneBodies.has(a) && !goneBodies.has(b)) return;
    space.removeImpulseJoint(space.getImpulseJoint(handle), true);
    handles.joints.delete(e);
  });

  const goneShapes = new Set<Entity>();
  handles.shapes.forEach(({ handle, birth, body }, e) => {
    const stays = birth === engine.birthOf(e) && world.has(e, BodyShape) && world.has(e, Transform);
    if (stays && !nonFinite.has(e) && body === bodyAbove(world, e) && !goneBodies.has(body)) return;
    space.removeCollider(space.getCollider(handle), true);
    handles.shapes.delete(e);
    engine.owners.delete(handle);
    engine.figures.delete(e);
    goneShapes.add(e);
  });
  engine.hasLostShapes = goneShapes.size > 0;
  if (goneShapes.size) {
    for (const { a, b } of handles.contacts.values()) {
      if (!goneShapes.has(a) && !goneShapes.has(b)) continue;
      log.end(a, b);
      // Rapier wakes it only within the step, after the one-way shapes around it have been judged.
      for (const e of [a, b]) if (!goneShapes.has(e)) engine.parentOf(e)?.wakeUp();
    }
  }

  for (const e of goneBodies) {
    space.removeRigidBody(engine.bodyOf(e)!);
    handles.bodies.delete(e);
    handles.displaced?.delete(e);
  }
  return goneBodies.size > 0 || goneShapes.size > 0 || handles.joints.size < jointCount;
}
