import { vec4 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import {
  type CameraPose,
  createMatrix,
  fitLens,
  screenProjection,
  viewProjection,
} from '../../../frame/camera';
import type { CameraView, Picture, Span } from '../../../frame/frame';
import type { Viewport } from '../../../frame/input';
import type { MediaIds } from '../../../frame/media-ids';
import { MAX_TEXTURE_SLOTS } from '../../../frame/quads';
import { packColor } from '../../../math/color';
import { type ActiveCamera, activeCameras, cameraPose, drawsLayer, targetCameras } from '../camera/camera';
import { layerIndex } from '../transform/appearance';
import { createPose, readPose } from '../transform/transform';
import type { World } from '../world';
import { DrawItems } from './draw-items';
import { DrawOrder } from './draw-order';
import { Frustum } from './frustum';
import {
  type BufferSource,
  type Drawable,
  type Drawer,
  type Extractor,
  type ExtractorType,
  type Retainer,
  type RenderScene,
  type Shading,
  drawablesInUse,
  findRetainer,
} from './scene';
import { SceneGraph } from './scene-graph';

/** Keeps what reaches in by its anti-aliased edge, or by the time that a resize reaches the worker. */
const CULLING_MARGIN = 0.1;

export interface ExtractOptions {
  readonly viewport: Viewport;
  readonly textureSlots: number;
  /** The page has lost what it was sent. */
  readonly resend?: boolean;
  /** Whether a player is at the controls. */
  readonly live?: boolean;
}

/** Turns a world into pictures: it orders, culls and packs, and never changes the game's state. */
export class Extraction implements RenderScene {
  readonly graph: SceneGraph;
  frustum = new Frustum();
  textureSlots = MAX_TEXTURE_SLOTS;
  picture!: Picture;
  camera!: CameraView;
  layer = 0;
  space: Span['space'] = 'world';
  previousTick = 0;
  tick = 0;
  watched = false;
  live = false;
  shading: Shading | undefined;

  private retainer: Retainer | undefined;
  private restores = -1;
  private readonly extractors = new Map<ExtractorType, Extractor>();
  private readonly drawers = new Map<Drawable, Drawer>();
  private readonly items: DrawItems;
  private readonly orders: DrawOrder[] = [];
  cameraPoses = new Map<Entity | null, [previous: CameraPose, current: CameraPose]>();
  private inFrame = false;

  constructor(
    readonly world: World,
    types: readonly ExtractorType[],
    readonly ids: MediaIds,
    readonly buffers: BufferSource,
  ) {
    this.graph = new SceneGraph(world);
    this.items = new DrawItems(world);
    for (const type of types) this.use(type);
  }

  use<E extends Extractor>(type: ExtractorType<E>): E {
    if (!this.extractors.has(type)) {
      const extractor = type.create(this);
      this.extractors.set(type, extractor);
      if (this.inFrame) extractor.beginFrame?.();
    }
    return this.extractors.get(type) as E;
  }

  /** Packs the picture of the world as it is now. */
  extract({ viewport, textureSlots, resend, live = false }: ExtractOptions): Picture {
    this.live = live;
    this.textureSlots = textureSlots;
    this.picture = {
      cameras: [],
      segmentPatches: [],
      texturePatches: [],
      uploads: [],
      released: [],
      buffers: [],
      complete: true,
    };
    // Targets are drawn first, so that whatever shows one is not a frame behind.
    const cameras = [...targetCameras(this.world), ...activeCameras(this.world)];
    this.catchUp(cameras);
    const drawables = drawablesInUse(this.world);
    this.items.update(drawables, this.retainer?.findUncached());
    const drawers = drawables.map((drawable) => this.bareDrawerOf(drawable));

    if (resend) for (const extractor of this.extractors.values()) extractor.resend?.();
    for (const extractor of this.extractors.values()) extractor.beginFrame?.();
    this.inFrame = true;
    for (const extractor of this.extractors.values()) {
      drawers.forEach(
        (draw, kind) => (drawers[kind] = extractor.wrapDrawer?.(draw, drawables[kind]) ?? draw),
      );
    }
    cameras.forEach((camera, index) => {
      this.extractCamera(camera, viewport, index, drawers);
    });
    this.inFrame = false;
    for (const extractor of this.extractors.values()) extractor.endFrame?.();
    this.picture.released.push(...this.ids.takeReleased());
    return this.picture;
  }

  /** A drawer as its drawable made it, before any extractor has wrapped it. */
  bareDrawerOf(drawable: Drawable): Drawer {
    if (!this.drawers.has(drawable)) this.drawers.set(drawable, drawable.createDrawer(this));
    return this.drawers.get(drawable)!;
  }

  /** Takes in the poses of the world's tick, unless this is another picture of the same one. */
  private catchUp(cameras: readonly ActiveCamera[]): void {
    const { world, graph } = this;
    const cut = world.restores !== this.restores;
    if (!cut && world.tick === this.tick) return;
    this.restores = world.restores;
    this.previousTick = cut ? world.tick : this.tick;
    this.tick = world.tick;
    for (const { definition } of world.tables) this.retainer ??= findRetainer(definition)?.(this);
    if (this.retainer) this.retainer.updateGraph(cut);
    else graph.update(cut);

    const before = this.cameraPoses;
    this.cameraPoses = new Map();
    for (const { entity, values } of cameras) {
      const pose = cameraPose(entity ? readPose(graph.current, entity, createPose()) : createPose(), values);
      if (entity && graph.rotations) vec4.copy(pose.rotation, graph.rotations.current.subarray(entity * 4));
      const glides = entity && !graph.jumped[entity];
      this.cameraPoses.set(entity, [(glides && before.get(entity)?.[1]) || pose, pose]);
    }
  }

  private extractCamera(camera: ActiveCamera, viewport: Viewport, index: number, drawers: Drawer[]): void {
    const { lens, values } = camera;
    const { layers } = this.world;
    const [previousPose, pose] = this.cameraPoses.get(camera.entity)!;
    const colors = { clearColor: packColor(values.clearColor), barColor: packColor(values.barColor) };
    this.camera = {
      lens,
      pose,
      previousPose,
      ...colors,
      spans: [],
      worldSpans: 0,
      offscreen: !!values.target,
    };
    this.picture.cameras.push(this.camera);
    const order = (this.orders[index] ??= new DrawOrder(this.world, this.graph, this.items));
    order.update(pose);
    const withRetained = this.retainer?.arrange(index, order);

    const fit = fitLens(lens, camera.viewport ?? viewport);
    const screen = screenProjection(createMatrix(), fit);
    const [now, before] = [pose, previousPose].map((at) => viewProjection(createMatrix(), lens, at, fit));
    for (const extractor of this.extractors.values())
      extractor.describeCamera?.(camera, { fit, now, before });
    if (values.target && !this.camera.drawnBy) {
      const { assets } = this.world;
      const { plugin } = assets.declared[assets.code(values.target) - 1][1];
      const remedy = plugin
        ? `needs a plugin. Add ${plugin}() to the game's \`plugins\``
        : 'is an ordinary image. Give it a render target';
      throw usageError(`The Camera of entity ${camera.entity} has a target, which ${remedy}.`);
    }
    const named = values.layers && !Array.isArray(values.layers) ? values.layers.except : values.layers;
    for (const name of named ?? []) layerIndex(layers, name);
    const shown = layers.map((layer) => drawsLayer(values, layer));
    this.space = 'world';
    this.frustum.set(now, before, CULLING_MARGIN);
    for (const extractor of this.extractors.values()) extractor.beginCamera?.(shown);

    for (let layer = 0, from = 0; layer < layers.length; layer++) {
      const to = order.layerEnds[layer];
      if ((to > from || withRetained?.hasLayer(layer)) && shown[layer]) {
        this.layer = layer;
        if (this.space !== layers[layer].space) {
          this.space = layers[layer].space;
          if (this.space === 'world') this.frustum.set(now, before, CULLING_MARGIN);
          else this.frustum.set(screen, screen, CULLING_MARGIN);
        }
        (withRetained ?? order).draw(drawers, from, to);
      }
      if (shown[layer]) for (const extractor of this.extractors.values()) extractor.endLayer?.(layer);
      if (layers[layer].space === 'world') this.camera.worldSpans = this.camera.spans.length;
      from = to;
    }
  }
}
