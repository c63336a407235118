import type { EventMark } from '../../ecs/event-queues';
import { data, entity } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { unknownName, usageError } from '../../errors';
import { event } from '../../frame/event-type';
import type { RetryText } from '../../frame/features/scenes';
import type { Color } from '../../math/color';
import type { AssetRef } from '../core/assets/assets';
import type { System } from '../core/plugin';
import type { World } from '../core/world';

/** `Data` is what the scene is opened with, such as a level's number. `Action` narrows the names that `input` takes. */
export interface Scene<Data = unknown, Action extends string = string> {
  /** Lazy assets, which load before the scene enters and are released after it exits. */
  readonly assets?: readonly AssetRef[] | { list(data: Data): readonly AssetRef[] }['list'];
  /** Runs each time the scene opens, to spawn what belongs to it. */
  enter?(world: World<Action>, data: Data): unknown;
  /** Runs while the scene's entities still exist. */
  exit?(world: World<Action>): unknown;
  /** These run while the scene is open and not paused. */
  readonly systems?: readonly System<Action>[];
  /** Whether pushing it stops game time and the scenes below; true by default. */
  readonly pauses?: boolean;
}

/** The options of `scenes`. */
export interface SceneOptions {
  /** Entered after the game's `setup`. By default the first that is listed. */
  readonly first?: string;
  /** Seconds of fading out, and again of fading in, for each `goToScene`; 0 by default. */
  readonly fade?: number;
  /** Of the fade and the loading screen; black by default. */
  readonly color?: Color;
  /** The colour of the loading bar, or false to leave the loading screen to the game. */
  readonly loadingBar?: Color | false;
  /** The words with which the page offers another try when assets fail to load. */
  readonly retryText?: RetryText;
  /** Called in place of that offer. The change is dropped. */
  onLoadError?(world: World, scene: string, assets: string[]): unknown;
}

export interface OpenScene {
  readonly id: number;
  readonly name: string;
  readonly data: unknown;
  assets: string[];
  readonly pauses: boolean;
  /** What `world.timeScale` goes back to when it exits. */
  timeScale: number;
  /** The ids of the timers that it has set. */
  timers: number[];
}

export interface Change {
  readonly kind: 'go' | 'push' | 'pop';
  readonly name: string;
  readonly data: unknown;
  assets: string[];
  readonly fade: number;
  readonly color: Color;
}

export const SceneState = resource(
  'tandem:Scenes',
  {
    lastId: 0,
    /** From the bottom up. */
    stack: data<OpenScene[]>([]),
    change: data<Change | null>(null),
    /** The time scale from before the change stopped time, or -1. */
    heldScale: -1,
    /** Whether the open scenes have stopped for the loading screen. */
    loading: false,
    /** How much the curtain hides, from 0 to 1, and the seconds in which it opens fully. */
    cover: 0,
    opening: 0,
    curtain: entity(),
    /** The scene that owns the entities and timers that were made since their counts stood at these marks. */
    maker: 0,
    spawnMark: 0,
    timerMark: 0,
  },
  { plugin: 'scenes' },
);

/** For one lap of the schedule after a scene has followed another: which it is, and the events that it must not hear. */
export const FreshScene = resource('tandem:FreshScene', { id: 0, since: data<EventMark | null>(null) });

/** A scene has opened. */
export const SceneEntered = event<{ name: string }>('tandem:SceneEntered');
/** A scene has closed. */
export const SceneExited = event<{ name: string }>('tandem:SceneExited');

/** The plugin's arguments: part of the game's definition, so not state. */
export const registry = (): { scenes?: Readonly<Record<string, Scene>>; options: SceneOptions } => ({
  options: {},
});

export function sceneNamed(world: World, name: string): Scene {
  const { scenes } = world.local(registry);
  if (!scenes) throw usageError("Scenes need a plugin. Add scenes({ … }) to the game's `plugins`.");
  if (!Object.hasOwn(scenes, name)) throw unknownName('scene', name, Object.keys(scenes));
  return scenes[name];
}

/** The index of the lowest scene that nothing above it pauses. */
export function lowestRunning(stack: readonly OpenScene[]): number {
  return Math.max(
    stack.findLastIndex(({ pauses }) => pauses),
    0,
  );
}
