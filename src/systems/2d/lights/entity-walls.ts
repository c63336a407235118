import type { Entity } from '../../../ecs/entity';
import type { RenderScene } from '../../core/extraction/scene';
import { CasterShapes } from './caster-shapes';
import { ShadowCaster } from './components';
import type { EdgeList, Region } from './edge-list';
import { THINNEST_JOINED, joinEdges } from './join-edges';
import { Outline } from './outline';

/** World units. Boxes are gathered in steps of this size, so that a moving light seldom has them joined again. */
const GRAIN = 256;

/** The edges of entities with a `ShadowCaster`. Upright boxes that stand still are joined into walls. */
export class EntityWalls {
  /** For each caster that has a light at or below it, its range in the list. */
  readonly carriers = new Map<number, readonly [from: number, to: number]>();
  private readonly shapes: CasterShapes;
  private readonly shape = new Outline();
  private boxes = new Outline();
  /** By view: the boxes as they were last joined, and the result. */
  private readonly known: { boxes: Outline; joined: Outline }[] = [];

  constructor(private readonly scene: RenderScene) {
    this.shapes = new CasterShapes(scene.world);
  }

  gather(edges: EdgeList, view: number, lights: readonly Entity[]): void {
    const { shapes, shape, carriers } = this;
    const { world, graph } = this.scene;
    const { current, previous } = graph;
    const casters = world.query(ShadowCaster);
    this.findCarriers(lights);
    if (!casters.length) return;
    shapes.refresh();
    const { depth } = world.columns(ShadowCaster);
    this.boxes.length = 0;
    for (let i = 0; i < casters.length; i++) {
      const e = casters[i];
      if (!graph.opacity[e] || !shapes.find(e)) continue;
      const carries = carriers.has(e);
      shape.depth = this.boxes.depth = depth[e];
      if (!carries && shapes.kind === 'box' && this.addStillBox(e, edges.region)) continue;
      shape.length = 0;
      shapes.trace(e, current.scaleX[e], current.scaleY[e], shape);
      const from = edges.count;
      edges.addPosed(shape, current, previous, e, carries);
      if (carries) carriers.set(e, [from, edges.count]);
    }
    edges.add(this.join(view));
  }

  private findCarriers(lights: readonly Entity[]): void {
    const { world } = this.scene;
    const { parent } = world.hierarchy;
    const casters = world.table(ShadowCaster);
    this.carriers.clear();
    for (let i = 0; i < lights.length; i++)
      for (let e: number = lights[i]; e; e = parent[e]) if (casters.has(e)) this.carriers.set(e, [0, 0]);
  }

  /** Returns whether the box is one that can be joined. */
  private addStillBox(e: number, region: Region): boolean {
    const { boxes } = this;
    const { columns } = this.shapes;
    const { current: now, previous: before } = this.scene.graph;
    const scaleX = now.scaleX[e];
    const scaleY = now.scaleY[e];
    const width = Math.abs(columns.width[e] * scaleX);
    const height = Math.abs(columns.height[e] * scaleY);
    const hasMoved = now.x[e] !== before.x[e] || now.y[e] !== before.y[e];
    const hasGrown = scaleX !== before.scaleX[e] || scaleY !== before.scaleY[e];
    if (hasMoved || hasGrown || now.angle[e] !== 0 || before.angle[e] !== 0) return false;
    const x = (boxes.x = now.x[e] + columns.offsetX[e] * scaleX);
    const y = (boxes.y = now.y[e] + columns.offsetY[e] * scaleY);
    if (!(Math.min(width, height) >= THINNEST_JOINED) || !Number.isFinite(x + y + width + height))
      return false;
    const isNear =
      Math.floor((x - width / 2) / GRAIN) * GRAIN <= region.right &&
      Math.ceil((x + width / 2) / GRAIN) * GRAIN >= region.left &&
      Math.floor((y - height / 2) / GRAIN) * GRAIN <= region.top &&
      Math.ceil((y + height / 2) / GRAIN) * GRAIN >= region.bottom;
    if (isNear) boxes.box(width, height);
    return true;
  }

  private join(view: number): Outline {
    const { boxes } = this;
    const known = this.known[view];
    if (known?.boxes.equals(boxes)) return known.joined;
    this.boxes = known?.boxes ?? new Outline();
    return (this.known[view] = { boxes, joined: joinEdges(boxes) }).joined;
  }
}
