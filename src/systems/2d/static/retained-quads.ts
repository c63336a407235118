import { mat4 } from 'gl-matrix';
import { createMatrix } from '../../../frame/camera';
import type { QuadSpan } from '../../../frame/quads';
import type { DrawOrder } from '../../core/extraction/draw-order';
import type { Extraction } from '../../core/extraction/extraction';
import { Frustum } from '../../core/extraction/frustum';
import { QuadRecords } from '../../core/quads/quad-records';
import { quadExtractor } from '../../core/quads/quad-writer';

/** Items are drawn from the retained records in whole blocks of this many. */
export const BLOCK = 16;
/** How much of the camera's view is packed beyond each of its sides. */
const MARGIN = 0.5;
const FAR = 1e30;
const EVERYWHERE = [-FAR, -FAR, FAR, FAR];

/** The records of cached entities in and around one camera's view, which stay on the GPU from frame to frame. */
export class RetainedQuads {
  private readonly records: QuadRecords;
  private readonly frustum = new Frustum();
  private spans: QuadSpan[] = [];
  /** For each block, its first record. */
  private starts = new Uint32Array(1);
  /** What the records were packed for. */
  private bounds = EVERYWHERE;
  private conditions = '';

  constructor(private readonly scene: Extraction) {
    this.records = new QuadRecords(scene);
  }

  resend(): void {
    this.records.resend();
    this.conditions = '';
  }

  /** Packs again, with `draw`, if the conditions have changed or the camera has left what was packed. */
  update(
    order: DrawOrder,
    shown: readonly boolean[],
    version: string,
    draw: (from: number, to: number) => void,
  ): void {
    const { scene, records } = this;
    const quads = scene.use(quadExtractor);
    const { lens, pose, spans } = scene.camera;
    const isFlat = lens.projection === 'orthographic' && !pose.rotation[0] && !pose.rotation[1];
    const [left, bottom, right, top] = scene.frustum.bounds;
    const conditions = [version, shown, isFlat, lens.projection, scene.textureSlots].join();
    const { bounds } = this;
    const hasLeft = left < bounds[0] || bottom < bounds[1] || right > bounds[2] || top > bounds[3];
    if (conditions === this.conditions && !(isFlat && hasLeft)) return;
    this.conditions = conditions;
    const [across, up] = [(right - left) * MARGIN, (top - bottom) * MARGIN];
    this.bounds =
      isFlat && across * up < FAR ? [left - across, bottom - up, right + across, top + up] : EVERYWHERE;

    const ordinary = { frustum: scene.frustum, records: quads.records, spans: spans.length };
    scene.frustum = this.frustum;
    quads.records = records;
    quads.closeSpan();
    records.begin();
    try {
      this.pack(order, shown, draw);
    } finally {
      records.end();
      this.spans = spans.splice(ordinary.spans) as QuadSpan[];
      scene.frustum = ordinary.frustum;
      quads.records = ordinary.records;
    }
  }

  /** How many records these blocks have. */
  countIn(fromBlock: number, toBlock: number): number {
    return this.starts[toBlock] - this.starts[fromBlock];
  }

  /** Appends spans for these blocks to the scene's camera. */
  show(fromBlock: number, toBlock: number): void {
    for (const span of this.spans) {
      const first = Math.max(span.first, this.starts[fromBlock]);
      const count = Math.min(span.first + span.count, this.starts[toBlock]) - first;
      if (count > 0) this.scene.camera.spans.push({ ...span, first, count } as QuadSpan);
    }
  }

  private pack(
    { layerEnds }: DrawOrder,
    shown: readonly boolean[],
    draw: (from: number, to: number) => void,
  ): void {
    const { scene, records } = this;
    const starts = (this.starts = new Uint32Array(Math.ceil(layerEnds.at(-1)! / BLOCK) + 1));
    scene.world.layers.forEach(({ space }, layer) => {
      const [left, bottom, right, top] = space === 'world' ? this.bounds : EVERYWHERE;
      const box = mat4.ortho(createMatrix(), left, right, bottom, top, -1, 1);
      this.frustum.set(box, box, 0);
      scene.layer = layer;
      scene.space = space;
      for (let from = layerEnds[layer - 1] ?? 0; from < layerEnds[layer];) {
        const block = Math.floor(from / BLOCK) + 1;
        const to = Math.min(block * BLOCK, layerEnds[layer]);
        if (shown[layer]) draw(from, to);
        starts[block] = records.count;
        from = to;
      }
    });
    scene.space = 'world';
  }
}
