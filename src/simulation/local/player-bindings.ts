import { type Field, data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { describe, usageError } from '../../errors';
import type { Binding, ResolvedBinding } from '../../systems/core/input/actions';
import { changes } from '../../systems/core/input/bindings';

type Resolved = Readonly<Record<string, ResolvedBinding>>[];

const byPlayer: Field<Readonly<Record<string, Binding>>[], Resolved, Resolved[]> = {
  ...data<Resolved>([]),
  encode(list, world) {
    if (!Array.isArray(list))
      throw usageError(`${describe(list)} is not a list. Give each player's bindings.`);
    return Array.from(list, (bindings) => changes.encode(bindings ?? {}, world));
  },
};

/** What `input.rebind` has changed for each player at this machine, for `storage` to keep. Replace it; never edit it. */
export const PlayerBindings = resource('tandem:PlayerBindings', { byPlayer });
