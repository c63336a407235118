import type { Entity } from '../../ecs/entity';
import { Transform } from '../transform/transform';
import { isBody } from './bodies';
import { BodyShape, Joint } from './components';
import type { Engine } from './engine';
import { bodyAbove } from './shapes';
import type { ContactLog } from './contact-log';

/** Takes out of Rapier what has left the world, and the shapes that now belong to another body. Returns whether there was any. */
export function removeDeparted(engine: Engine, log: ContactLog): boolean {
  const { world, space, books, spoiled } = engine;
  const goneBodies = new Set<Entity>();
  books.bodies.forEach(({ birth }, e) => {
    if (birth !== engine.birthOf(e) || !isBody(world, e) || spoiled.has(e)) goneBodies.add(e);
  });

  const jointCount = books.joints.size;
  books.joints.forEach(({ handle, birth, a, b }, e) => {
    const stays = birth === engine.birthOf(e) && world.has(e, Joint) && !spoiled.has(e);
    if (stays && !goneBodies.has(a) && !goneBodies.has(b)) return;
    space.removeImpulseJoint(space.getImpulseJoint(handle), true);
    books.joints.delete(e);
  });

  const goneShapes = new Set<Entity>();
  books.shapes.forEach(({ handle, birth, body }, e) => {
    const stays = birth === engine.birthOf(e) && world.has(e, BodyShape) && world.has(e, Transform);
    if (stays && !spoiled.has(e) && body === bodyAbove(world, e) && !goneBodies.has(body)) return;
    space.removeCollider(space.getCollider(handle), true);
    books.shapes.delete(e);
    engine.owners.delete(handle);
    engine.figures.delete(e);
    goneShapes.add(e);
  });
  engine.hasLostShapes = goneShapes.size > 0;
  if (goneShapes.size) {
    for (const { a, b } of books.contacts.values()) {
      if (!goneShapes.has(a) && !goneShapes.has(b)) continue;
      log.end(a, b);
      // Rapier wakes it only within the step, after the one-way shapes around it have been judged.
      for (const e of [a, b]) if (!goneShapes.has(e)) engine.parentOf(e)?.wakeUp();
    }
  }

  for (const e of goneBodies) {
    space.removeRigidBody(engine.bodyOf(e)!);
    books.bodies.delete(e);
    books.displaced?.delete(e);
  }
  return goneBodies.size > 0 || goneShapes.size > 0 || books.joints.size < jointCount;
}
