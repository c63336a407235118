import { type Definition, type Inputs, type Schema, define } from './schema';

/** The third argument of `component`. */
export interface ComponentOptions {
  /** Components that are added with their defaults when the entity lacks them. */
  readonly with?: readonly AnyComponent[];
  /** The plugin without which this component would do nothing. Adding it is then an error. */
  readonly plugin?: string;
  /** Facts about it that other features act on without knowing it by name. */
  readonly traits?: readonly Trait[];
}

/**
 * `animated`: a plugin moves or redraws its entity in every tick, so nothing of its picture may be kept.
 * `placing`: it decides where, or in what order, its entity is drawn.
 * `retainable`: a drawable whose quads follow from its own fields and images alone, so that they may be kept.
 * `bookkeeping`: it only records what files or devices said, so a replay does not diverge when it differs.
 * `unhashed`: a resource that the hash of the whole state leaves out.
 * `walks`: its entity moves by its fields `vx` and `vz`, which root motion sets.
 * A library may add words of its own.
 */
export type Trait = 'animated' | 'placing' | 'retainable' | 'bookkeeping' | (string & {});

/** Whether a component or a resource was declared with this trait. */
export function hasTrait(definition: Definition, trait: Trait): boolean {
  return !!(definition as Partial<AnyComponent>).options?.traits?.includes(trait);
}

/** A component of any schema. */
export interface AnyComponent extends Definition {
  readonly kind: 'component';
  readonly options: ComponentOptions;
}

/** A component with starting values, ready for `spawn` or `add`. */
export interface ComponentInit {
  readonly component: AnyComponent;
  readonly values: object | undefined;
}

export interface Component<S extends Schema> extends AnyComponent {
  (values?: Inputs<S>): ComponentInit;
  readonly fields: Definition<S>['fields'] & AnyComponent['fields'];
  /** Carries the schema's type; absent at run time. */
  readonly schema?: S;
}

/** A component without fields. */
export type Tag = Component<Record<never, never>>;

/** Declares a component. A world tells components apart by name. */
export function component<S extends Schema>(
  name: string,
  schema: S,
  options: ComponentOptions = {},
): Component<S> {
  const init = (values?: Inputs<S>): ComponentInit => ({ component: definition, values });
  const definition = define(Object.assign(init, { options }), 'component', name, schema) as Component<S>;
  return definition;
}

/** Declares a component without fields. */
export function tag(name: string, options?: ComponentOptions): Tag {
  return component(name, {}, options);
}
