import type { ComponentOptions } from './component';
import { type Definition, type Schema, define } from './schema';

/** State that each world has once; `resource` declares it. */
export interface Resource<S extends Schema> extends Definition {
  readonly kind: 'resource';
  readonly fields: Definition<S>['fields'] & Definition['fields'];
  /** Carries the schema's type; absent at run time. */
  readonly schema?: S;
}

/** Declares state of which each world has exactly one, such as a score. */
export function resource<S extends Schema>(
  name: string,
  schema: S,
  options: Pick<ComponentOptions, 'traits'> = {},
): Resource<S> {
  return define({ options }, 'resource', name, schema) as Definition as Resource<S>;
}
