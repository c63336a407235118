import type { Tag } from '../../../ecs/component';
import { DrawItems } from '../../core/extraction/draw-items';
import type { Extraction } from '../../core/extraction/extraction';
import {
  type Drawer,
  type Extractor,
  type Order,
  type RenderScene,
  type Retainer,
  drawablesInUse,
} from '../../core/extraction/scene';
import type { Subset } from '../../core/extraction/scene-graph';
import { quadExtractor } from '../../core/quads/quad-writer';
import { Audit } from './audit';
import { isRetainable } from './rules';
import { StaticCache } from './static-cache';
import { StaticView } from './static-view';

/** With more than one cut for this many cached quads, keeping them apart costs more than it saves. */
const QUADS_PER_CUT = 64;
const HARMLESS_CUTS = 256;

/** Keeps cached entities out of extraction's loops, and draws them from records that the GPU retains. */
export class StaticScenery implements Retainer, Extractor {
  private readonly scene: Extraction;
  private readonly cache: StaticCache;
  private readonly items: DrawItems;
  private readonly audit: Audit;
  private readonly views: StaticView[] = [];
  /** For the camera that is being extracted. */
  private view: StaticView | undefined;
  private drawers: Drawer[] = [];
  private assets: unknown[] = [];
  private assetsVersion = 0;

  constructor(scene: RenderScene, tag: Tag) {
    const { world, graph } = scene;
    this.scene = scene as Extraction;
    this.cache = new StaticCache(world, graph, world.table(tag));
    this.items = new DrawItems(world);
    this.audit = new Audit(world, this.cache);
    // The writer must begin each camera first.
    scene.use(quadExtractor);
    scene.use({ create: () => this });
  }

  findUncached(): Subset | undefined {
    return this.cache.findUncached();
  }

  updateGraph(cut: boolean): void {
    const { scene, cache } = this;
    if (!cut && this.views.some(({ cuts }) => cuts > HARMLESS_CUTS + this.items.count / QUADS_PER_CUT))
      cache.clear();
    for (const view of this.views) view.cuts = 0;
    if (!cut) this.audit.check(scene.tick - scene.previousTick);
    if (!cut && !cache.isDue && !this.audit.isOutdated)
      return scene.graph.update(false, cache.findUncached());
    scene.graph.update(cut);
    cache.rebuild();
    const drawables = drawablesInUse(scene.world).filter(({ component }) => isRetainable(component));
    this.items.update(drawables, cache.cached);
    this.drawers = drawables.map((drawable) => scene.bareDrawerOf(drawable));
    // Last, since a new drawer may ask for columns.
    this.audit.begin();
  }

  arrange(cameraIndex: number, moving: Order): StaticView | undefined {
    const { scene, cache, items, views } = this;
    this.view = cache.cached.entities.length
      ? (views[cameraIndex] ??= new StaticView(scene, cache, items))
      : undefined;
    this.view?.arrange(moving, this.drawers);
    return this.view;
  }

  beginFrame(): void {
    const { assets } = this.scene.world;
    const images = assets.declared.map(
      ([, { kind }], index) => kind === 'image' && assets.valueOf(index + 1),
    );
    if (images.some((image, index) => image !== this.assets[index])) this.assetsVersion++;
    this.assets = images;
  }

  beginCamera(shownLayers: readonly boolean[]): void {
    this.view?.pack(shownLayers, this.assetsVersion);
  }

  resend(): void {
    for (const view of this.views) view?.retained.resend();
  }
}
