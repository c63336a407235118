import type { NormalMapData } from '../../../assets/normal-map';
import type { LightSpan, NormalPair } from '../../../frame/features/light';
import type { QuadSpan } from '../../../frame/quads';
import type { ActiveCamera } from '../../core/camera/camera';
import type { Extractor, ExtractorType, RenderScene } from '../../core/extraction/scene';
import { IgnoresLight, Light } from './components';
import { LightPacker } from './light-packer';
import { type LitRun, findRuns } from './lit-layers';

/** Follows each run of lit layers with a span that lights it. */
class LightExtractor implements Extractor {
  private readonly packer: LightPacker;
  private readonly normalMapCodes: number[];
  private normalPairs: NormalPair[] = [];
  private ignoresLight = false;
  private runs: (LitRun | undefined)[] = [];
  /** Where the spans of the present run begin, and whether no layer lies under it. */
  private firstSpan = 0;
  private isLowest = true;

  constructor(private readonly scene: RenderScene) {
    this.packer = new LightPacker(scene);
    this.normalMapCodes = scene.world.assets.declared.flatMap(([, { kind }], index) =>
      kind === 'normalMap' ? index + 1 : [],
    );
  }

  beginFrame(): void {
    const { world, ids } = this.scene;
    this.packer.begin();
    this.normalPairs = this.normalMapCodes.flatMap(
      (code) => world.assets.valueOf<NormalMapData>(code)?.pairs ?? [],
    );
    // An image needs a slot of its own for its normal map to take its place.
    for (const { image } of this.normalPairs) ids.packable.delete(image);
  }

  describeCamera({ entity }: ActiveCamera): void {
    this.ignoresLight = !!entity && this.scene.world.has(entity, IgnoresLight);
  }

  beginCamera(shownLayers: readonly boolean[]): void {
    const { scene, packer } = this;
    const inView = scene.world.query(Light).filter((e) => packer.isInView(e));
    this.runs = this.ignoresLight ? [] : findRuns(scene, shownLayers, inView);
    this.firstSpan = 0;
    this.isLowest = true;
  }

  endLayer(layer: number): void {
    const run = this.runs[layer];
    if (run && layer < run.last) return;
    if (run) this.light(run);
    this.firstSpan = this.scene.camera.spans.length;
    this.isLowest = false;
  }

  endFrame(): void {
    this.packer.stream.end();
  }

  resend(): void {
    this.packer.stream.resend();
  }

  private light({ ambient, lights }: LitRun): void {
    const { spans, clearColor } = this.scene.camera;
    // With nothing else in the picture yet, it can be lit where it is.
    const inPlace = this.isLowest && clearColor >>> 24 !== 0;
    const lit = inPlace ? spans : spans.splice(this.firstSpan);
    if (!inPlace && !lit.length) return;
    const quads = (lit as QuadSpan[]).filter(({ renderer, multiply }) => renderer === 'quads' && !multiply);
    const normalPairs = this.normalPairs.filter(
      ({ image }) =>
        lights.length &&
        quads.some(({ textures, packable }) => textures.includes(image) || packable.includes(image)),
    );
    const span: LightSpan = {
      renderer: 'lighting',
      space: 'world',
      inner: inPlace ? undefined : lit,
      segment: this.packer.stream.segmentId(0),
      ambient,
      batches: this.packer.pack(lights),
      normalPairs,
      surfaces: normalPairs.length ? quads : [],
    };
    spans.push(span);
  }
}

export const lightExtractor: ExtractorType = {
  renderer: 'lighting',
  create: (scene) => new LightExtractor(scene),
};
