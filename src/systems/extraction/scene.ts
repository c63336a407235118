import type { mat4 } from 'gl-matrix';
import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import type { CameraPose, Fit } from '../../frame/camera';
import type { CameraEffects, ShaderUse } from '../../frame/effects';
import type { CameraView, Picture, Span } from '../../frame/frame';
import type { MediaIds } from '../../frame/media-ids';
import type { ActiveCamera } from '../camera/camera';
import type { World } from '../world';
import type { Frustum } from './frustum';
import type { SceneGraph, Subset } from './scene-graph';

export interface BufferSource {
  /** At least this large, with any contents. */
  take(bytes: number): ArrayBuffer;
  give(buffer: ArrayBuffer): void;
}

/** What extractors and drawers work with. They read the world, and never change it. */
export interface Scene {
  readonly world: World;
  readonly graph: SceneGraph;
  readonly ids: MediaIds;
  readonly buffers: BufferSource;
  /** How many textures one span may use. */
  readonly textureSlots: number;
  readonly picture: Picture;
  /** The camera and the layer that are being extracted. */
  readonly camera: CameraView;
  readonly layer: number;
  readonly space: Span['space'];
  /** Static scenery is packed with a wider one, so a drawer must not keep it. */
  readonly frustum: Frustum;
  /** The ticks between which the picture's poses lie. */
  readonly previousTick: number;
  readonly tick: number;
  /** Set while a tool listens in on `QuadWriter.add`, which every quad must then go through. */
  watched: boolean;
  /** Set by the extractor of effects, in a game that has it. */
  effects?: SceneEffects;
  /** Set in a 3D game. */
  look?: SceneLook;
  readonly cameraPoses: ReadonlyMap<Entity | null, readonly [previous: CameraPose, current: CameraPose]>;
  /** Set once there is a `ClipRect`: the same drawer, but minding its entities' clips. */
  clipped?: (draw: Drawer) => Drawer;
  /** This scene's instance of an extractor, which is made on first use. */
  use<E extends Extractor>(type: ExtractorType<E>): E;
}

/** What the `Static` tag brings, which takes the entities that have settled off extraction's hands. */
export interface Scenery {
  /** Goes in place of the scene graph's own `update`. */
  updateGraph(cut: boolean): void;
  /** The entities that are left, or undefined for all. */
  findLoose(): Subset | undefined;
  /** Takes a camera's order of those. The result draws a run of it, with the settled entities of the scene's layer. */
  arrange(
    cameraIndex: number,
    order: Order,
  ): (Pick<Order, 'draw'> & { hasLayer(layer: number): boolean }) | undefined;
}

/** The items as one camera draws them. */
export interface Order {
  readonly entities: Uint32Array;
  /** For each layer, where its items end. */
  readonly layerEnds: Uint32Array;
  /** For each layer, the direction in which things are drawn later. */
  readonly directions: Float64Array;
  /** The entity by whose place this one is sorted. */
  leaderOf(entity: number): number;
  /** How far a leader lies along its layer's direction, as the bits of an unsigned integer. */
  keyOf(leader: number): number;
  /** Hands each run of one kind to its drawer. */
  draw(drawers: readonly Drawer[], from: number, to: number): void;
}

export interface SceneEffects {
  /** Stands for the entity's shader; 0 if it has none. */
  shaderCode(entity: number, kind: 'mesh' | 'quad'): number;
  /** Undefined for 0, and while the asset is not ready. */
  shader(code: number): ShaderUse | undefined;
  /** Writes the entity's four values to these words of the record at `at`. */
  writeValues(entity: number, floats: Float32Array, at: number, words: readonly number[]): void;
  /** The same drawer of quads, but minding its entities' shaders. */
  withShaders(draw: Drawer): Drawer;
  describeCamera(camera: ActiveCamera): CameraEffects | undefined;
}

/** The worker's half of turning a view on the page, ahead of the simulation. */
export interface SceneLook {
  /** Whether a player is at the pointer, unlike in a replay or a video. */
  live: boolean;
  /** Gives the scene's camera its look, if it has one, and widens the two views that it culls by. */
  describeCamera(entity: Entity | null, fit: Fit, now: mat4, before: mat4): void;
  /** Whether the entity turns with the scene's camera. */
  carries(entity: number): boolean;
  /** The same drawer, but giving such entities spans of their own. */
  withCarried(draw: Drawer): Drawer;
}

/** The worker's half of a feature that draws. */
export interface Extractor {
  beginFrame?(): void;
  /** Appends the spans that come before all sorted ones. `shownLayers` is by layer index. */
  beginCamera?(shownLayers: readonly boolean[]): void;
  endFrame?(): void;
  /** The page has lost what it was sent, and needs all of it again. */
  resend?(): void;
}

export interface ExtractorType<E extends Extractor = Extractor> {
  /** The name of the page's half. */
  readonly renderer: string;
  create(scene: Scene): E;
}

/** Appends spans to the scene's camera for a run of sorted entities, passing over the hidden and the culled. */
export type Drawer = (entities: Uint32Array, from: number, to: number) => void;

export interface Drawable {
  readonly component: AnyComponent;
  /** Orders several drawables on one entity; the highest is on top. Only a mesh's is below 0. */
  readonly rank: number;
  createDrawer(scene: Scene): Drawer;
  /** For pointing at it. Fills in the box that it is drawn in, and says whether there is one. */
  measure?(world: World, entity: number, out: DrawnBox): boolean;
}

/** In an entity's own units, from the top left corner. A side is negative where it is mirrored. */
export type DrawnBox = Record<'x' | 'y' | 'width' | 'height', number>;

// A component brings its drawer with it, so a game downloads only the drawers of what it imports.
const drawables = new WeakMap<AnyComponent, Drawable>();

/** Makes entities with this component take part in sorting and drawing. */
export function drawable<C extends AnyComponent>(
  component: C,
  rank: number,
  createDrawer: Drawable['createDrawer'],
  measure?: Drawable['measure'],
): C {
  drawables.set(component, { component, rank, createDrawer, measure });
  return component;
}

export function findDrawable(component: AnyComponent): Drawable | undefined {
  return drawables.get(component);
}

/** Those that some entity has, in ascending rank. */
export function drawablesInUse(world: World): Drawable[] {
  return world.storage.components
    .flatMap((store) => (store.count && findDrawable(store.definition)) || [])
    .sort((a, b) => a.rank - b.rank);
}

/** The `Static` tag enters itself here, for the same reason. */
export const sceneries = new WeakMap<AnyComponent, (scene: Scene) => Scenery>();
