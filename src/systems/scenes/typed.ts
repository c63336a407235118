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

/** The scene functions for one game. `List` has each scene's name, with the type of its data. */
export interface TypedScenes<List> {
  scenes(
    list: { readonly [Name in keyof List]: Scene<List[Name]> },
    options?: SceneOptions & { readonly first?: keyof List },
  ): Plugin;
  goToScene<Name extends keyof List>(world: World, name: Name, ...options: OpeningWith<List[Name]>): boolean;
  pushScene<Name extends keyof List>(world: World, name: Name, ...options: OpeningWith<List[Name]>): boolean;
  sceneData<Name extends keyof List>(world: World, name: Name): List[Name];
  inScene(...names: (keyof List)[]): (world: World) => boolean;
  currentScene(world: World): keyof List | null;
  openScenes(world: World): (keyof List)[];
}

/** Gives the scene functions with types by which the compiler checks scenes' names and data. */
export function typedScenes<List>(): TypedScenes<List> {
  return {
    scenes,
    goToScene,
    pushScene,
    sceneData,
    inScene,
    currentScene,
    openScenes,
  } as unknown as TypedScenes<List>;
}
