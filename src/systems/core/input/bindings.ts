import { type Field, data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { describe, usageError } from '../../../errors';
import { type Binding, type ResolvedBinding, resolveBindings } from './actions';

type Changes = Readonly<Record<string, ResolvedBinding>>;

const plain = data<Changes>({});
export const changes: Field<Readonly<Record<string, Binding>>, Changes, Changes[]> = {
  ...plain,
  encode(bindings, world) {
    if (typeof bindings !== 'object' || bindings === null || Array.isArray(bindings)) {
      throw usageError(`${describe(bindings)} is not a set of bindings. Give one like { jump: ['Space'] }.`);
    }
    return plain.encode(Object.fromEntries(resolveBindings(bindings)), world);
  },
};

/** The bindings that `input.rebind` has put in place of the declared ones. Replace `changed`; never edit it. */
export const Bindings = resource('tandem:Bindings', { changed: changes });
