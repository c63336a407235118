import type { Tag } from '../../ecs/component';
import { DrawItems } from '../extraction/draw-items';
import type { Extraction } from '../extraction/extraction';
import {
  type Drawer,
  type Extractor,
  type Order,
  type Scene,
  type Scenery,
  drawablesInUse,
} from '../extraction/scene';
import type { Subset } from '../extraction/scene-graph';
import { quadExtractor } from '../quads/quad-writer';
import { Audit } from './audit';
import { isRetainable } from './rules';
import { Settlement } from './settlement';
import { StaticView } from './static-view';

/** With more than one cut for this many settled quads, keeping them apart costs more than it saves. */
const QUADS_PER_CUT = 64;
const HARMLESS_CUTS = 256;

/** Keeps settled entities out of extraction's loops, and draws them from records that the GPU retains. */
export class StaticScenery implements Scenery, Extractor {
  private readonly scene: Extraction;
  private readonly settlement: Settlement;
  private readonly items: DrawItems;
  private readonly audit: Audit;
  private readonly views: StaticView[] = [];
  /** For the camera that is being extracted. */
  private view: StaticView | undefined;
  private drawers: Drawer[] = [];
  private assets: unknown[] = [];
  private assetsVersion = 0;

  constructor(scene: Scene, tag: Tag) {
    const { world, graph } = scene;
    this.scene = scene as Extraction;
    this.settlement = new Settlement(world, graph, world.storage.component(tag));
    this.items = new DrawItems(world);
    this.audit = new Audit(world, this.settlement);
    // The writer must begin each camera first.
    scene.use(quadExtractor);
    scene.use({ renderer: 'quads', create: () => this });
  }

  findLoose(): Subset | undefined {
    return this.settlement.findLoose();
  }

  updateGraph(cut: boolean): void {
    const { scene, settlement } = this;
    if (!cut && this.views.some(({ cuts }) => cuts > HARMLESS_CUTS + this.items.count / QUADS_PER_CUT))
      settlement.loosenAll();
    for (const view of this.views) view.cuts = 0;
    if (!cut) this.audit.check(scene.tick - scene.previousTick);
    if (!cut && !settlement.isDue) return scene.graph.update(false, settlement.findLoose());
    scene.graph.update(cut);
    settlement.settle();
    this.audit.begin();
    const drawables = drawablesInUse(scene.world).filter(({ component }) => isRetainable(component));
    this.items.update(drawables, settlement.settled);
    this.drawers = drawables.map((drawable) => scene.bareDrawerOf(drawable));
  }

  arrange(cameraIndex: number, moving: Order): StaticView | undefined {
    const { scene, settlement, items, views } = this;
    this.view = settlement.settled.entities.length
      ? (views[cameraIndex] ??= new StaticView(scene, settlement, items))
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
