import type { AssetRef } from '../core/assets/assets';
import type { Plugin } from '../core/plugin';
import type { World } from '../core/world';
import { scenes } from './plugin';
import {
  type FadeOptions,
  currentScene,
  goToScene,
  inScene,
  openScenes,
  pushScene,
  sceneData,
} from './requests';
import type { Scene, SceneOptions } from './state';

/** The options for opening a scene. They can be left out only if it needs no data. */
export type OpeningWith<Data> = undefined extends Data
  ? [options?: FadeOptions & { readonly data?: Data }]
  : [options: FadeOptions & { readonly data: Data }];

/** A scene that can be opened with any `Data`. The methods of `Scene` would also let one pass that needs more. */
export interface SceneFor<Data, Action extends string> extends Omit<Scene<Data, Action>, 'assets' | 'enter'> {
  readonly assets?: readonly AssetRef[] | ((data: Data) => readonly AssetRef[]);
  readonly enter?: (world: World<Action>, data: Data) => unknown;
}

/** The scene functions for one game. `List` has each scene's name, with the type of its data. */
export interface TypedScenes<List, Action extends string = string> {
  /** The plugin. It needs a scene for each name, and `first` must be one that needs no data. */
  scenes(
    list: { readonly [Name in keyof List]: SceneFor<List[Name], Action> },
    options?: SceneOptions & {
      readonly first?: { [Name in keyof List]: undefined extends List[Name] ? Name : never }[keyof List];
    },
  ): Plugin;
  /** Exits every open scene and enters this one. */
  goToScene<Name extends keyof List>(world: World, name: Name, ...options: OpeningWith<List[Name]>): boolean;
  /** Opens a scene over the others. */
  pushScene<Name extends keyof List>(world: World, name: Name, ...options: OpeningWith<List[Name]>): boolean;
  /** What an open scene was given. */
  sceneData<Name extends keyof List>(world: World, name: Name): List[Name];
  /** A condition for a system's `when`. */
  inScene(...names: (keyof List)[]): (world: World) => boolean;
  /** The top scene. */
  currentScene(world: World): keyof List | null;
  /** From the bottom up. */
  openScenes(world: World): (keyof List)[];
}

/** Gives the scene functions with types by which the compiler checks scenes' names and data, and with `Action` their actions. */
export function typedScenes<List, Action extends string = string>(): TypedScenes<List, Action> {
  return {
    scenes,
    goToScene,
    pushScene,
    sceneData,
    inScene,
    currentScene,
    openScenes,
  } as unknown as TypedScenes<List, Action>;
}
