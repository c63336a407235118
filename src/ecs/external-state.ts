import { checkOptions } from '../errors';
import { type Field, data } from './fields';
import { copyData, isEqualData } from './plain-data';
import { type Resource, type ResourceOptions, resource } from './resource';
import { type ResourceStore, isChanged } from './resource-store';
import { type Definition, type Inputs, type Schema, type Values, define } from './schema';

/** How the world deals with an object that keeps its own state. Each function is called only when it is needed. */
export interface StateHandlers<T, S extends Schema, W> {
  /** Makes it as it is at the start of a game. */
  create(world: W): T;
  /** Describes it in the fields. This runs for a snapshot, a save or a hash, if it has been used since the last one. */
  save(state: T): Inputs<S>;
  /** Makes it as `save` described it. This runs at its first use after a restore or a load. */
  restore(state: T, saved: Values<S>): unknown;
  /** Plain data that hashes take in place of the fields, if those can differ for equal states. */
  hash?(state: T): unknown;
  /** Releases what the garbage collector would not, when it is replaced or its world ends. */
  free?(state: T): unknown;
}

/** State outside the world's columns, such as a library's. `world.state` gives it. */
export interface ExternalState<T, S extends Schema = Schema> extends Resource<S> {
  readonly handlers: StateHandlers<T, S, never>;
}

export function defineExternalState<T, S extends Schema, W>(
  name: string,
  schema: S,
  handlers: StateHandlers<T, S, W>,
  options: ResourceOptions,
): ExternalState<T, S> {
  checkOptions('externalState', handlers, ['create', 'save', 'restore', 'hash', 'free']);
  return define({ handlers, options }, 'resource', name, schema) as Definition as ExternalState<T, S>;
}

/**
 * Fields at their defaults stand for an object that is as `create` made it. These are the ids, in order, of those that
 * have changed and happen to be described by just the defaults, such as a deck that has run out.
 */
const AtDefaults = resource('tandem:StatesAtDefaults', { ids: data<string[]>([]) });

/** Keeps an object and the fields that describe it in step. The fields are replaced, never changed, so snapshots share them. */
export class ExternalStore<T = unknown> {
  private state: T | undefined;
  /** What `save` gives for a new one. The fields then keep their defaults, so that a mere look changes no hash. */
  private pristine: object | undefined;
  private ahead: 'fields' | 'state' | undefined = 'fields';

  constructor(
    readonly handlers: StateHandlers<T, Schema, never>,
    private readonly store: ResourceStore,
    private readonly world: object,
    private readonly storeOf: (definition: Definition) => ResourceStore,
  ) {}

  get(mayChange: boolean): T {
    if (this.ahead === 'fields') this.load();
    if (mayChange) this.ahead = 'state';
    return this.state!;
  }

  /** Brings the fields up to date. */
  flush(): void {
    if (this.ahead !== 'state') return;
    const { store } = this;
    const values: Record<string, unknown> = this.handlers.save(this.state!);
    const isPristine = isEqualData(values, this.pristine);
    store.reset(0);
    for (const [key, value] of isPristine ? [] : Object.entries(values)) {
      const index = store.keys.indexOf(key);
      const copy = store.fields[index]?.copy;
      if (copy) store.columns[index][0] = copy(value as never);
      else store.write(0, { [key]: value });
    }
    this.noteAtDefaults(!isPristine && !isChanged(store));
    this.ahead = undefined;
  }

  /** Makes it as it is at the start of a game. */
  reset(): void {
    this.free();
    this.store.reset(0);
    this.noteAtDefaults(false);
  }

  /** Hears that a restore has replaced the fields. */
  invalidate(): void {
    this.ahead = 'fields';
  }

  free(): void {
    if (this.state !== undefined) this.handlers.free?.(this.state);
    this.state = undefined;
    this.ahead = 'fields';
  }

  private load(): void {
    const { handlers, store } = this;
    const isSaved = isChanged(store) || this.idsAtDefaults.includes(store.definition.id);
    if (!isSaved) this.free();
    this.state ??= handlers.create(this.world as never);
    this.pristine ??= copyData(handlers.save(this.state), store.definition.name);
    if (isSaved) handlers.restore(this.state, this.copyFields());
    this.ahead = undefined;
  }

  private get idsAtDefaults(): string[] {
    return this.storeOf(AtDefaults).value.ids as string[];
  }

  private noteAtDefaults(isSo: boolean): void {
    const ids = this.idsAtDefaults;
    const { id } = this.store.definition;
    if (isSo === ids.includes(id)) return;
    if (isSo) ids.push(id);
    else ids.splice(ids.indexOf(id), 1);
    ids.sort();
  }

  private copyFields(): Record<string, unknown> {
    const { store } = this;
    const copyOf = ({ copy }: Field, value: unknown): unknown =>
      copy ? copy(value as never) : copyData(value, store.definition.name);
    return Object.fromEntries(store.keys.map((key, i) => [key, copyOf(store.fields[i], store.decode(i, 0))]));
  }
}
