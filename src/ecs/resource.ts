import { checkOptions, choose } from '../errors';
import type { ComponentOptions } from './component';
import { BUILT_IN, type Definition, type Schema, define } from './schema';

/** State that each world has once; `resource` declares it. */
export interface Resource<S extends Schema> extends Definition {
  readonly kind: 'resource';
  readonly fields: Definition<S>['fields'] & Definition['fields'];
  /** Carries the schema's type; absent at run time. */
  readonly schema?: S;
}

/** Which part of a game with a `local` part has something: the rules, each viewer, or each of them one of its own. */
export type Side = 'shared' | 'local' | 'both';

/** The last argument of `resource` and of `externalState`. */
export interface ResourceOptions extends Pick<ComponentOptions, 'traits'> {
  /** `shared` by default. The local part may read a shared resource, and not change it. */
  readonly side?: Side;
  /** The plugin whose state it is. A save that holds it is refused by a game that has lost that plugin. */
  readonly plugin?: string;
}

export function sideOf(resource: Definition): Side {
  const { options } = resource as { options?: ResourceOptions };
  return options?.side ?? (resource.id.startsWith(BUILT_IN) ? 'both' : 'shared');
}

/** Declares state of which each world has exactly one, such as a score. */
export function resource<S extends Schema>(
  name: string,
  schema: S,
  options: ResourceOptions = {},
): Resource<S> {
  checkOptions('resource', options, ['traits', 'side', 'plugin']);
  choose('side', options.side ?? 'shared', ['shared', 'local', 'both']);
  return define({ options }, 'resource', name, schema) as Definition as Resource<S>;
}
