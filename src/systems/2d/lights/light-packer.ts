import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import {
  EDGE_SHIFT,
  EDGE_WORDS,
  LIGHTS_PER_BATCH,
  LIGHT_WORDS,
  type LightBatch,
  LightRecord,
  REPEATED,
  SIDE_SHIFT,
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
/** Well above the share by which a GPU's arithmetic may differ from this. */
const ROUNDING = 1e-5;

/** Writes lights, the edges around them, and which edges each light reaches. */
export class LightPacker {
  readonly stream: RecordStream;
  private readonly edges: EdgeList;
  private readonly entityWalls: EntityWalls;
  private readonly sources = new Map<WallKind, WallSource>();
  /** What `findReach` found: a box around a light's places at both ticks, and its larger radius. */
  private readonly path = new Region();
  private radius = 0.5;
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
    const { edges, path, sources } = this;
    const { region } = edges;
    edges.begin();
    if (!lights.length) return;
    region.left = region.bottom = Infinity;
    region.right = region.top = -Infinity;
    for (let i = 0; i < lights.length; i++) {
      this.findReach(lights[i]);
      region.left = Math.min(region.left, path.left - this.radius);
      region.bottom = Math.min(region.bottom, path.bottom - this.radius);
      region.right = Math.max(region.right, path.right + this.radius);
      region.top = Math.max(region.top, path.top + this.radius);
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
    const { left, bottom, right, top } = this.path;
    const { radius } = this;
    const carrier = this.carrierAround(e);
    const ownFrom = carrier?.[0] ?? 0;
    const ownTo = carrier?.[1] ?? 0;
    const start = stream.reserve(count * 4);
    const { words } = stream;
    let at = start;
    for (let i = 0, box = 0; i < count; i++, box += 4) {
      // The farthest that the edge may lie from the light in each direction, and then the nearest along each axis.
      const leftwards = right - bounds[box];
      const rightwards = bounds[box + 2] - left;
      if (leftwards < -radius || rightwards < -radius) continue;
      const downwards = top - bounds[box + 1];
      const upwards = bounds[box + 3] - bottom;
      const x = Math.max(-leftwards, -rightwards, 0);
      const y = Math.max(-downwards, -upwards, 0);
      if (x * x + y * y > radius * radius || (i >= ownFrom && i < ownTo)) continue;
      const pair = (((first + i * EDGE_WORDS) >> 2) << EDGE_SHIFT) | slot;
      const firstOfEdge = at;
      if (upwards >= x) words[at++] = pair;
      if (rightwards >= y) words[at++] = pair | (1 << SIDE_SHIFT);
      if (downwards >= x) words[at++] = pair | (2 << SIDE_SHIFT);
      if (leftwards >= y) words[at++] = pair | (3 << SIDE_SHIFT);
      for (let other = firstOfEdge + 1; other < at; other++) words[other] |= REPEATED;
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
    const { path } = this;
    const { current, previous } = this.scene.graph;
    this.radius = Math.max(this.radiusOf(current, e), this.radiusOf(previous, e));
    const margin = ROUNDING * (this.radius + Math.abs(current.x[e]) + Math.abs(current.y[e]));
    path.left = Math.min(current.x[e], previous.x[e]) - margin;
    path.bottom = Math.min(current.y[e], previous.y[e]) - margin;
    path.right = Math.max(current.x[e], previous.x[e]) + margin;
    path.top = Math.max(current.y[e], previous.y[e]) + margin;
  }

  private radiusOf({ scaleX, scaleY }: PoseColumns, e: Entity): number {
    return this.own.radius[e] * Math.max(Math.abs(scaleX[e]), Math.abs(scaleY[e]));
  }

  private angleOf({ angle, scaleX, scaleY }: PoseColumns, e: Entity): number {
    const direction = scaleY[e] < 0 ? -this.own.direction[e] : this.own.direction[e];
    return angle[e] + (scaleX[e] < 0 ? Math.PI - direction : direction);
  }
}
