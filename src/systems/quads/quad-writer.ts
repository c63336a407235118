import { oneOf } from '../../ecs/fields';
import type { ShaderUse } from '../../frame/effects';
import { HALF_ONE, positiveHalf } from '../../frame/half-float';
import { MEDIA_ID_LIMIT } from '../../frame/media-ids';
import * as Quad from '../../frame/quads';
import { TAU } from '../../math/scalar';
import { RecordStream } from '../extraction/record-stream';
import type { Extractor, ExtractorType, Scene } from '../extraction/scene';

export const blendField = oneOf(['normal', 'additive', 'multiply']);
/** By the code in a `blend` column. */
export const BLEND_FLAGS = [0, Quad.FLAG_ADDITIVE, Quad.FLAG_MULTIPLY];

/** A sprite's second colour: its flash colour, with the amount as alpha. */
export function packFlash(amounts: Float32Array, colors: Uint32Array, e: number): number {
  return amounts[e] > 0 ? (colors[e] & 0xffffff) | (Math.round(Math.min(amounts[e], 1) * 255) << 24) : 0;
}

const ANGLE_STEPS = 0x10000 / TAU;
const UNCHANGED_SIZE = HALF_ONE | (HALF_ONE << 16);
const SEGMENT_WORDS = Quad.QUADS_PER_SEGMENT * Quad.QUAD_WORDS;

/** Packs sprites, shapes and glyphs into one stream, and cuts it into spans. */
export class QuadWriter implements Extractor {
  readonly stream: RecordStream;
  // The next quad, in its entity's own units. These are fields because a call would box each number.
  width = 0.5;
  height = 0.5;
  centerX = 0.5;
  centerY = 0.5;
  /** Radians on top of the entity's angle. `add` sets it back to 0. */
  turn = 0;

  private span: Quad.QuadSpan | undefined;
  private spanLayer = -1;
  private shader: ShaderUse | undefined;
  /** Whether depth or a user's shader may call for extra records. A flat sprite checks nothing but this. */
  private mayNeedExtra = false;
  private zShows = false;
  /** The word at which the open span's segment ends. */
  private spanLimit = 0;
  private spanNumber = 0;
  /** For each texture id, the number of the last span that listed it. */
  private readonly listedIn = new Float64Array(MEDIA_ID_LIMIT);

  constructor(private readonly scene: Scene) {
    this.stream = new RecordStream(scene);
  }

  beginFrame(): void {
    this.stream.begin();
  }

  beginCamera(): void {
    const { graph, camera } = this.scene;
    this.zShows = graph.rotations !== undefined || camera.lens.projection === 'perspective';
    this.useShader(undefined);
  }

  /** For the quads that follow. */
  useShader(shader: ShaderUse | undefined): void {
    if (shader !== this.shader) this.span = undefined;
    this.shader = shader;
    this.mayNeedExtra = this.zShows || shader !== undefined;
  }

  /** The next quad begins a new span. */
  closeSpan(): void {
    this.span = undefined;
  }

  endFrame(): void {
    this.stream.end();
  }

  resend(): void {
    this.stream.resend();
  }

  /**
   * Writes a quad's pose and kind, and returns its first word in `stream`, or -1 if it cannot be seen.
   * The caller writes the colours and parameters. `texture` is 0 for a quad without one.
   */
  add(entity: number, flags: number, texture: number): number {
    const { graph, frustum } = this.scene;
    const { current, previous } = graph;
    const { stream, width, height, turn } = this;
    this.turn = 0;
    const scaleX = current.scaleX[entity];
    const scaleY = current.scaleY[entity];
    if (graph.opacity[entity] === 0 || width * scaleX * height * scaleY === 0) return -1;

    // A mirroring is a jump: blending through a width of 0 would flicker.
    const shrinkX = Math.abs(previous.scaleX[entity] / scaleX);
    const shrinkY = Math.abs(previous.scaleY[entity] / scaleY);
    frustum.radius =
      (Math.abs(this.centerX) + Math.abs(width) / 2) * Math.abs(scaleX) * (shrinkX > 1 ? shrinkX : 1) +
      (Math.abs(this.centerY) + Math.abs(height) / 2) * Math.abs(scaleY) * (shrinkY > 1 ? shrinkY : 1);
    // A vertex shader can move a quad anywhere.
    if (!frustum.sees(current, previous, entity) && !this.shader?.reach) return -1;

    const { rotations } = graph;
    const turned = rotations !== undefined && rotations.turned[entity] === 1;
    if (this.mayNeedExtra && (turned || this.shader || current.z[entity] !== previous.z[entity]))
      flags |= Quad.FLAG_EXTRA;
    const at = this.reserve(flags, texture);
    const { words, floats } = stream;
    floats[at + Quad.X] = current.x[entity];
    floats[at + Quad.Y] = current.y[entity];
    floats[at + Quad.PREVIOUS_X] = previous.x[entity];
    floats[at + Quad.PREVIOUS_Y] = previous.y[entity];
    floats[at + Quad.WIDTH] = width * scaleX;
    floats[at + Quad.HEIGHT] = height * scaleY;
    // The quaternion of a turned entity includes its angle.
    words[at + Quad.ANGLES] =
      (Math.round(((turned ? 0 : current.angle[entity]) + turn) * ANGLE_STEPS) & 0xffff) |
      (Math.round(((turned ? 0 : previous.angle[entity]) + turn) * ANGLE_STEPS) << 16);
    words[at + Quad.PREVIOUS_SIZE] =
      shrinkX === 1 && shrinkY === 1 ? UNCHANGED_SIZE : positiveHalf(shrinkX) | (positiveHalf(shrinkY) << 16);
    floats[at + Quad.Z] = current.z[entity];
    floats[at + Quad.CENTER_X] = this.centerX / width;
    floats[at + Quad.CENTER_Y] = this.centerY / height;
    words[at + Quad.META] = flags | (texture << 16);
    if (flags & Quad.FLAG_EXTRA) {
      words.fill(0, at + Quad.QUAD_WORDS, at + 2 * Quad.QUAD_WORDS);
      floats[at + Quad.EXTRA_PREVIOUS_Z] = previous.z[entity];
      if (turned) rotations.pack(entity, words, at + Quad.EXTRA_ROTATIONS);
      if (this.shader) this.scene.effects!.writeValues(entity, floats, at, Quad.SHADER_VALUES);
    }
    if (current.x[entity] !== previous.x[entity] || current.y[entity] !== previous.y[entity])
      stream.markRestless(at);
    return at;
  }

  /** A packed colour with the entity's inherited opacity. */
  fade(color: number, entity: number): number {
    const opacity = this.scene.graph.opacity[entity];
    return opacity === 1 ? color | 0 : (color & 0xffffff) | (Math.round((color >>> 24) * opacity) << 24);
  }

  private reserve(flags: number, texture: number): number {
    const { scene, stream } = this;
    const records = flags & Quad.FLAG_EXTRA ? 2 : 1;
    const multiply = (flags & Quad.FLAG_MULTIPLY) !== 0;
    const { spans } = scene.camera;
    let { span } = this;
    if (
      !span ||
      span !== spans[spans.length - 1] ||
      span.multiply !== multiply ||
      this.spanLayer !== scene.layer ||
      stream.length + records * Quad.QUAD_WORDS > this.spanLimit
    ) {
      span = this.openSpan(multiply, records);
    }
    if (texture && this.listedIn[texture] !== this.spanNumber) {
      if (span.textures.length === Quad.slotsFor(this.shader, scene.textureSlots))
        span = this.openSpan(multiply, records);
      span.textures.push(texture);
      this.listedIn[texture] = this.spanNumber;
    }
    span.count += records;
    if ((flags & (Quad.KIND_MASK | Quad.FLAG_EXTRA)) !== Quad.KIND_SPRITE) span.spritesOnly = false;
    return stream.reserve(records * Quad.QUAD_WORDS);
  }

  private openSpan(multiply: boolean, records: number): Quad.QuadSpan {
    const { scene, stream } = this;
    // A record and its extra one must lie in the same segment.
    const room = SEGMENT_WORDS - (stream.length % SEGMENT_WORDS);
    if (room < records * Quad.QUAD_WORDS) stream.reserve(room);
    const index = Math.floor(stream.length / SEGMENT_WORDS);
    this.span = {
      renderer: 'quads',
      space: scene.space,
      multiply,
      segment: stream.segmentId(index),
      first: (stream.length % SEGMENT_WORDS) / Quad.QUAD_WORDS,
      count: 0,
      textures: [],
      spritesOnly: true,
      shader: this.shader,
    };
    scene.camera.spans.push(this.span);
    this.spanLayer = scene.layer;
    this.spanLimit = (index + 1) * SEGMENT_WORDS;
    this.spanNumber++;
    return this.span;
  }
}

export const quadExtractor: ExtractorType<QuadWriter> = {
  renderer: 'quads',
  create: (scene) => new QuadWriter(scene),
};

/** Of several drawables on one entity, those later in this list are on top. */
export const RANK = { rectangle: 0, circle: 1, polygon: 2, line: 3, sprite: 4, text: 5 } as const;
