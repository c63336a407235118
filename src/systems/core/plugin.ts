import type { AssetSource } from '../../assets/source';
import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { type ExternalState, type StateHandlers, defineExternalState } from '../../ecs/external-state';
import type { Hook } from '../../ecs/hooks';
import type { ResourceOptions, Side } from '../../ecs/resource';
import type { StageOptions, SystemEntry } from '../../ecs/schedule';
import type { Schema } from '../../ecs/schema';
import type { PageHalf } from '../../frame/page-half';
import type { ExtractorType } from './extraction/scene';
import type { Binding } from './input/actions';
import type { Load } from './load';
import type { World } from './world';

/** A function of the world, alone or with its place in the schedule. */
export type System<Action extends string = string> = SystemEntry<World<Action>>;

/** What both a game and a plugin can bring. */
export interface Features<Action extends string = string> {
  readonly systems?: readonly System<Action>[];
  readonly stages?: readonly StageOptions<World<Action>>[];
  readonly hooks?: readonly Hook<World<Action>>[];
  /** These are set up first, and their systems run first within each stage. */
  readonly plugins?: readonly Plugin[];
}

/** A feature in one piece. A game has each name once. */
export interface Plugin extends Features {
  readonly name: string;
  /** What it was made with. A copy without options gives way to one with, and two with different ones are an error. */
  readonly options?: object;
  /**
   * For a game with a local part. A `local` plugin is refused in the shared part, and one for `both` runs in the local
   * part too if the shared one has it. Any other runs where it is listed.
   */
  readonly side?: Exclude<Side, 'shared'>;
  /** Names that the game's author gave it, each after its kind, as in `scene title`. They help to recognise the game's files. */
  readonly vocabulary?: readonly string[];
  /** The game's own actions and assets of the same name replace these. */
  readonly actions?: Readonly<Record<string, Binding>>;
  readonly assets?: Readonly<Record<string, AssetSource>>;
  /** The worker's half of whatever the plugin draws. */
  readonly extractors?: readonly ExtractorType[];
  /** Its half on the page. With the Vite plugin, the page fetches that by itself. */
  readonly page?: PageHalf;
  /** The messages that this half sends to the game, which `verifyReplay` therefore allows. */
  readonly messages?: readonly { readonly name: string }[];
  /** Whether its messages and parameters hold what the browser has stored, which a player can edit. `verifyReplay` refuses those. */
  readonly readsStorage?: boolean;
  /** Defaults for parameters that the plugin's page half gives. */
  readonly params?: object;
  /** Looks for likely mistakes every 60 ticks, and changes nothing. Development builds and tests warn of each text once. */
  readonly advise?: (world: World) => Iterable<string>;
  /** Runs once, before the first tick, or when a save from before the game had this plugin is loaded. */
  setup?(world: World, params: object): unknown;
  /**
   * Runs after a load or a hot reload, to bring the state into line with the code and the files as they are now. It
   * must change nothing if they are as they were.
   */
  reconcile?(world: World, load: Load): unknown;
  /** Runs again the game's own code that made the loaded state, for `load.rehearse()`. */
  rehearse?(world: World): unknown;
  /** Takes things out of a save that has a `leaveOut`, and gets its names. `world` is a copy, which is then thrown away. */
  leaveOut?(world: World, names: readonly string[]): unknown;
  /**
   * In the local part, `world.time` follows the shared part's, and so may jump, as in a seek. A plugin that keeps
   * moments of time adds these seconds to them.
   */
  shiftTime?(world: World, seconds: number): unknown;
}

/** Runs when an entity gains the component, once everything that came with it is in place. */
export function onAdded(component: AnyComponent, run: (world: World, entity: Entity) => void): Hook<World> {
  return { on: 'added', component, run };
}

/** Runs when an entity is about to lose the component or be despawned, while its values can still be read. */
export function onRemoved(component: AnyComponent, run: (world: World, entity: Entity) => void): Hook<World> {
  return { on: 'removed', component, run };
}

/** Declares state that lives in an object of its own, such as a library's, and yet rewinds and saves with the world. */
export function externalState<T, S extends Schema>(
  name: string,
  schema: S,
  handlers: StateHandlers<T, NoInfer<S>, World>,
  options: ResourceOptions = {},
): ExternalState<T, S> {
  return defineExternalState(name, schema, handlers, options);
}
