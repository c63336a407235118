import { type Plugin, onRemoved } from '../core/plugin';
import type { ContactReader } from './contact-reader';
import { endJointsOn } from './joints';
import type { Kit } from './kit';

/** What must happen while a departing body or shape can still be read. */
export function removalHooks(kit: Kit, contacts: ContactReader): Plugin['hooks'] {
  const bodies = [kit.RigidBody, kit.Character];
  return [
    ...bodies.map((kind) => onRemoved(kind, (world, e) => endJointsOn(kit, world, e))),
    ...[kit.BodyShape, ...bodies].map((kind) =>
      onRemoved(kind, (world, e) => contacts.noteRemoval(world, e)),
    ),
  ];
}

/** After a load, gravity follows a new option unless the game has changed it. `saved` is what the option was. */
export function followGravity<G extends Record<string, number>>(gravity: G, saved: G, option: G): void {
  if (Object.keys(option).every((axis) => gravity[axis] === saved[axis])) Object.assign(gravity, option);
  Object.assign(saved, option);
}
