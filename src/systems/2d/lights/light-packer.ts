import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import {
  BATCH_BITS,
  EDGE_WORDS,
  LIGHTS_PER_BATCH,
  LIGHT_WORDS,
  type LightBatch,
  LightRecord,
} from '../../../frame/features/light';
import { TAU } from '../../../math/scalar';
import { RecordStream } from '../../core/extraction/record-stream';
import type { RenderScene } from '../../core/extraction/scene';
import type { PoseColumns } from '../../core/transform/transform';
import { Light } from './components';
import { EdgeList, Region } from './edge-list';
import { EntityWalls } from './entity-walls';
import { type WallKind, type WallSource, wallKindsInUse } from './wall-source';

/** For one frame. It is far more than a GPU draws in time, and keeps all records within one segment. */
const MAX_PAIRS = 1_000_000;

/** Writes lights, the edges around them, and which edges each light reaches. */
export class LightPacker {
  readonly stream: RecordStream;
  private readonly edges: EdgeList;
  private readonly entityWalls: EntityWalls;
  private readonly sources = new Map<WallKind, WallSource>();
  private readonly reach = new Region();
  private readonly own;
  private views = 0;
  private pairs = 0;

  constructor(private readonly scene: RenderScene) {
    this.stream = new RecordStream(scene);
    this.edges = new EdgeList(this.stream);
    this.entityWalls = new EntityWalls(scene);
    this.own = scene.world.columns(Light);
  }

  begin(): void {
    this.stream.begin();
    this.views = this.pairs = 0;
  }

  /** Whether a light shines into what the scene's camera sees. */
  isInView(e: Entity): boolean {
    const { graph, frustum } = this.scene;
    const { current, previous } = graph;
    const { intensity, spread, falloff, feather, softness, height } = this.own;
    const turning = this.angleOf(current, e) + previous.angle[e] + previous.x[e] + previous.y[e];
    frustum.radius = Math.max(this.radiusOf(current, e), this.radiusOf(previous, e));
    return (
      graph.opacity[e] * intensity[e] * spread[e] * this.radiusOf(current, e) > 0 &&
      Number.isFinite(intensity[e] + falloff[e] + feather[e] + softness[e] + height[e] + turning) &&
      frustum.sees(current, previous, e)
    );
  }

  pack(lights: readonly Entity[]): LightBatch[] {
    const { stream } = this;
    this.gatherEdges(lights.filter((e) => this.own.shadows[e]));
    const batches: LightBatch[] = [];
    for (let from = 0; from < lights.length; from += LIGHTS_PER_BATCH) {
      const count = Math.min(lights.length - from, LIGHTS_PER_BATCH);
      const firstLight = stream.reserve(count * LIGHT_WORDS);
      const firstPair = stream.length;
      for (let slot = 0; slot < count; slot++)
        this.writeLight(lights[from + slot], slot, firstLight + slot * LIGHT_WORDS);
      batches.push({ firstLight, lights: count, firstPair, pairs: stream.length - firstPair });
      // Records begin on whole texels.
      const padding = stream.reserve(-stream.length & 3);
      stream.words.fill(0, padding, stream.length);
    }
    return batches;
  }

  private gatherEdges(lights: readonly Entity[]): void {
    const { edges, reach, sources } = this;
    const { region } = edges;
    edges.begin();
    if (!lights.length) return;
    region.left = region.bottom = Infinity;
    region.right = region.top = -Infinity;
    for (let i = 0; i < lights.length; i++) {
      this.findReach(lights[i]);
      region.left = Math.min(region.left, reach.left);
      region.bottom = Math.min(region.bottom, reach.bottom);
      region.right = Math.max(region.right, reach.right);
      region.top = Math.max(region.top, reach.top);
    }
    for (const kind of wallKindsInUse(this.scene.world)) {
      if (!sources.has(kind)) sources.set(kind, kind.create(this.scene));
      sources.get(kind)!.gather(edges, this.views);
    }
    this.entityWalls.gather(edges, this.views++, lights);
    this.checkRoom(edges.count);
  }

  private writeLight(e: Entity, slot: number, at: number): void {
    const { own, stream } = this;
    const { current, previous, opacity } = this.scene.graph;
    const firstPair = stream.length;
    if (own.shadows[e]) this.writePairs(e, slot);
    const { words, floats } = stream;
    floats[at + LightRecord.PLACE] = current.x[e];
    floats[at + LightRecord.PLACE + 1] = current.y[e];
    floats[at + LightRecord.PLACE + 2] = previous.x[e];
    floats[at + LightRecord.PLACE + 3] = previous.y[e];
    floats[at + LightRecord.RADIUS] = this.radiusOf(current, e);
    floats[at + LightRecord.RADIUS + 1] = this.radiusOf(previous, e);
    const angle = this.angleOf(current, e) % TAU;
    const turned = current.angle[e] - previous.angle[e];
    floats[at + LightRecord.ANGLE] = angle;
    floats[at + LightRecord.ANGLE + 1] = angle - (turned - Math.round(turned / TAU) * TAU);
    const strength = (own.intensity[e] * opacity[e] * (own.color[e] >>> 24)) / (255 * 255);
    for (let i = 0; i < 3; i++)
      floats[at + LightRecord.COLOR + i] = ((own.color[e] >>> (i * 8)) & 255) * strength;
    floats[at + LightRecord.HEIGHT] = own.height[e];
    floats[at + LightRecord.HALF_SPREAD] = Math.min(own.spread[e], TAU) / 2;
    floats[at + LightRecord.FEATHER] = Math.min(own.feather[e], 1);
    floats[at + LightRecord.FALLOFF] = own.falloff[e];
    floats[at + LightRecord.SOFTNESS] = own.softness[e];
    words[at + LightRecord.FIRST_PAIR] = firstPair;
    words[at + LightRecord.PAIR_COUNT] = stream.length - firstPair;
    words.fill(0, at + LightRecord.PAIR_COUNT + 1, at + LIGHT_WORDS);
  }

  private writePairs(e: Entity, slot: number): void {
    const { stream, edges } = this;
    const { bounds, count, first } = edges;
    this.findReach(e);
    const { left, bottom, right, top } = this.reach;
    const carrier = this.carrierAround(e);
    const ownFrom = carrier?.[0] ?? 0;
    const ownTo = carrier?.[1] ?? 0;
    const start = stream.reserve(count);
    const { words } = stream;
    let at = start;
    for (let i = 0, box = 0; i < count; i++, box += 4) {
      if (bounds[box] > right || bounds[box + 1] > top || bounds[box + 2] < left || bounds[box + 3] < bottom)
        continue;
      if (i < ownFrom || i >= ownTo) words[at++] = (((first + i * EDGE_WORDS) >> 2) << BATCH_BITS) | slot;
    }
    stream.length = at;
    this.checkRoom(at - start);
  }

  /** The edges of the caster that carries a light within itself, as a hero does a lantern. They let it out. */
  private carrierAround(light: Entity): readonly [from: number, to: number] | undefined {
    const { world, graph } = this.scene;
    for (let e: number = light; e; e = world.hierarchy.parent[e]) {
      const range = this.entityWalls.carriers.get(e);
      if (range && this.edges.surround(range[0], range[1], graph.current.x[light], graph.current.y[light]))
        return range;
    }
    return undefined;
  }

  private checkRoom(more: number): void {
    if ((this.pairs += more) <= MAX_PAIRS) return;
    throw usageError(
      'The lights in view reach more than 1,000,000 edges of walls between them. ' +
        'Give them a smaller radius, or set `shadows: false` on some.',
    );
  }

  private findReach(e: Entity): void {
    const { reach } = this;
    const { current, previous } = this.scene.graph;
    const radius = Math.max(this.radiusOf(current, e), this.radiusOf(previous, e));
    reach.left = Math.min(current.x[e], previous.x[e]) - radius;
    reach.bottom = Math.min(current.y[e], previous.y[e]) - radius;
    reach.right = Math.max(current.x[e], previous.x[e]) + radius;
    reach.top = Math.max(current.y[e], previous.y[e]) + radius;
  }

  private radiusOf({ scaleX, scaleY }: PoseColumns, e: Entity): number {
    return this.own.radius[e] * Math.max(Math.abs(scaleX[e]), Math.abs(scaleY[e]));
  }

  private angleOf({ angle, scaleX, scaleY }: PoseColumns, e: Entity): number {
    const direction = scaleY[e] < 0 ? -this.own.direction[e] : this.own.direction[e];
    return angle[e] + (scaleX[e] < 0 ? Math.PI - direction : direction);
  }
}
