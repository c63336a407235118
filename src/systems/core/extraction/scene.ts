import type { mat4 } from 'gl-matrix';
import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import type { CameraPose, Fit } from '../../../frame/camera';
import type { ShaderUse } from '../../../frame/shader-use';
import type { CameraView, Picture, Span } from '../../../frame/frame';
import type { MediaIds } from '../../../frame/media-ids';
import type { ActiveCamera } from '../camera/camera';
import type { World } from '../world';
import type { Frustum } from './frustum';
import type { SceneGraph, Subset } from './scene-graph';

/** Lends the buffers that travel to the page and back. */
export interface BufferSource {
  /** At least this large, with any contents. */
  take(bytes: number): ArrayBuffer;
  give(buffer: ArrayBuffer): void;
}

/** What extractors and drawers work with. They read the world, and never change it. */
export interface RenderScene {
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
  /** What is packed to be retained gets a wider one, so a drawer must not keep it. */
  readonly frustum: Frustum;
  /** The ticks between which the picture's poses lie. */
  readonly previousTick: number;
  readonly tick: number;
  /** Set while a tool listens in on `QuadWriter.add`, which every quad must then go through. */
  watched: boolean;
  /** Whether a player is at the controls, unlike in a replay or a video. */
  readonly live: boolean;
  /** Set by an extractor that lets users give entities shaders of their own. */
  shading?: Shading;
  readonly cameraPoses: ReadonlyMap<Entity | null, readonly [previous: CameraPose, current: CameraPose]>;
  /** This scene's instance of an extractor, which is made on first use. */
  use<E extends Extractor>(type: ExtractorType<E>): E;
}

/** Takes some entities off extraction's hands, and draws them from what it has kept of earlier frames. */
export interface Retainer {
  /** Goes in place of the scene graph's own `update`. */
  updateGraph(cut: boolean): void;
  /** The entities that are left to extraction, or undefined for all. */
  findUncached(): Subset | undefined;
  /** Takes a camera's order of those. The result draws a run of it, with the retained entities of the scene's layer. */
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
  /** Below 0 if the first of two entities on one layer is drawn first. */
  compare(entity: number, other: number): number;
  /** Hands each run of one kind to its drawer. */
  draw(drawers: readonly Drawer[], from: number, to: number): void;
}

/** What drawers ask about users' shaders. */
export interface Shading {
  /** Stands for the entity's shader; 0 if it has none. */
  shaderCode(entity: number, kind: 'mesh' | 'quad'): number;
  /** Undefined for 0, and while the asset is not ready. */
  shader(code: number): ShaderUse | undefined;
  /** Writes the entity's four values to these words of the record at `at`. */
  writeValues(entity: number, floats: Float32Array, at: number, words: readonly number[]): void;
}

/** The matrices by which a camera's view is culled, at the picture's two ticks. An extractor may widen them. */
export interface CullingView {
  readonly fit: Fit;
  readonly now: mat4;
  readonly before: mat4;
}

/** The worker's half of a feature that draws. */
export interface Extractor {
  /** Runs before the first camera. */
  beginFrame?(): void;
  /** Gives this frame's drawer of a drawable in place of the one that it got, to change or cut what that draws. */
  wrapDrawer?(draw: Drawer, drawable: Drawable): Drawer;
  /** May add to the scene's `camera` before anything is culled. */
  describeCamera?(camera: ActiveCamera, view: CullingView): void;
  /** Appends the spans that come before all sorted ones. `shownLayers` is by layer index. */
  beginCamera?(shownLayers: readonly boolean[]): void;
  /** Runs after each layer that the camera shows, even an empty one. It may add to the camera's spans, or gather them up. */
  endLayer?(layer: number): void;
  /** Runs after the last camera. */
  endFrame?(): void;
  /** The page has lost what it was sent, and needs all of it again. */
  resend?(): void;
}

/** Makes an extractor for each scene. */
export interface ExtractorType<E extends Extractor = Extractor> {
  /** The name of the renderer that the page must have for it, if any. */
  readonly renderer?: string;
  /** Runs once for each scene. */
  create(scene: RenderScene): E;
}

/** Appends spans to the scene's camera for a run of sorted entities, passing over the hidden and the culled. */
export type Drawer = (entities: Uint32Array, from: number, to: number) => void;

/** A component that takes part in sorting and drawing. */
export interface Drawable {
  readonly component: AnyComponent;
  /** Orders several drawables on one entity; the highest is on top. One below 0 is solid, so is neither clipped nor shaded as quads are. */
  readonly rank: number;
  /** Runs once for each scene. */
  createDrawer(scene: RenderScene): Drawer;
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

/** What `drawable` was told of a component, if anything. */
export function findDrawable(component: AnyComponent): Drawable | undefined {
  return drawables.get(component);
}

/** Those that some entity has, in ascending rank. */
export function drawablesInUse(world: World): Drawable[] {
  return world.tables
    .flatMap((store) => (store.count && findDrawable(store.definition)) || [])
    .sort((a, b) => a.rank - b.rank);
}

const retainers = new WeakMap<AnyComponent, (scene: RenderScene) => Retainer>();

/** Has a scene make this retainer once its world has met the component. A scene has one at most. */
export function withRetainer<C extends AnyComponent>(
  component: C,
  create: (scene: RenderScene) => Retainer,
): C {
  retainers.set(component, create);
  return component;
}

export function findRetainer(component: AnyComponent): ((scene: RenderScene) => Retainer) | undefined {
  return retainers.get(component);
}
