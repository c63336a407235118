import { oneOf } from '../../../ecs/fields';
import { HALF_ONE, positiveHalf } from '../../../frame/half-float';
import { MEDIA_ID_LIMIT } from '../../../frame/media-ids';
import * as Quad from '../../../frame/quads';
import type { ShaderUse } from '../../../frame/shader-use';
import { TAU } from '../../../math/scalar';
import type { Extractor, ExtractorType, RenderScene } from '../extraction/scene';
import { QuadRecords } from './quad-records';

/** A drawable's blend mode. */
export const blendField = oneOf(['normal', 'additive', 'multiply']);
/** By the code in a `blend` column. */
export const BLEND_FLAGS = [0, Quad.FLAG_ADDITIVE, Quad.FLAG_MULTIPLY];

/** A sprite's second colour: its flash colour, with the amount as alpha. */
export function packFlash(amounts: Float32Array, colors: Uint32Array, e: number): number {
  return amounts[e] > 0 ? (colors[e] & 0xffffff) | (Math.round(Math.min(amounts[e], 1) * 255) << 24) : 0;
}

/** A packed colour with its alpha multiplied. */
export function fade(color: number, opacity: number): number {
  return opacity === 1 ? color | 0 : (color & 0xffffff) | (Math.round((color >>> 24) * opacity) << 24);
}

const ANGLE_STEPS = 0x10000 / TAU;

/** Two angles in radians, in the 16 bits each that a quad's record has. */
export function packAngles(now: number, before: number): number {
  if (now === 0 && before === 0) return 0;
  return (Math.floor(now * ANGLE_STEPS + 0.5) & 0xffff) | (Math.floor(before * ANGLE_STEPS + 0.5) << 16);
}

/** For a quad's record: it was as large at the previous tick. */
export const UNCHANGED_SIZE = HALF_ONE | (HALF_ONE << 16);

/** Whether a side or a corner of a sprite's region fits the 16 bits that a record has for it. */
export const isWholeTexel = (texels: number): boolean => (texels & 0xffff) === texels;

const SHADER_VALUES = [0, 1, 2, 3];

/** Packs sprites, shapes and glyphs into one stream, and cuts it into spans. */
export class QuadWriter implements Extractor {
  /** Static scenery puts its own here while it is packed. */
  records: QuadRecords;
  // The next quad, in its entity's own units. These are fields because a call would box each number.
  width = 0.5;
  height = 0.5;
  centerX = 0.5;
  centerY = 0.5;
  // For `addSprite`, the part of the texture that it shows, in texels from the top left.
  regionX = 0.5;
  regionY = 0.5;
  regionWidth = 0.5;
  regionHeight = 0.5;
  /** Radians on top of the entity's angle. `add` sets it back to 0. */
  turn = 0;
  /** For each texture id, the number of the last span that listed it. */
  readonly listedIn = new Uint32Array(MEDIA_ID_LIMIT);
  /** Whether depth or a user's shader may call for extra records. */
  mayNeedExtra = false;

  private span: Quad.QuadSpan | undefined;
  private spanLayer = -1;
  private shader: ShaderUse | undefined;
  private zShows = false;
  /** The record at which the open span's segment ends. */
  private spanLimit = 0;
  private spanNumber = 0;

  constructor(private readonly scene: RenderScene) {
    this.records = new QuadRecords(scene);
  }

  beginFrame(): void {
    this.records.begin();
    if (this.spanNumber < 1 << 30) return;
    this.spanNumber = 0;
    this.listedIn.fill(0);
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
    this.records.end();
  }

  resend(): void {
    this.records.resend();
  }

  /**
   * Writes a quad's pose and kind, and returns the first word of its details, or -1 if it cannot be seen.
   * The caller writes the colours and parameters. `texture` is 0 for a quad without one.
   */
  add(entity: number, flags: number, texture: number): number {
    const { graph, frustum } = this.scene;
    const { current, previous } = graph;
    const { records, width, height, turn } = this;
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
    const place = current.x[entity] + current.y[entity] + current.z[entity];
    const previousPlace = previous.x[entity] + previous.y[entity] + previous.z[entity];
    // What a GPU makes of other numbers is undefined, and could cover the picture.
    if (!Number.isFinite(place + previousPlace + shrinkX + shrinkY + frustum.radius)) return -1;
    // A vertex shader can move a quad anywhere.
    if (!frustum.sees(current, previous, entity) && !this.shader?.reach) return -1;

    const { rotations } = graph;
    const turned = rotations !== undefined && rotations.turned[entity] === 1;
    if (this.mayNeedExtra && (turned || this.shader || current.z[entity] !== previous.z[entity]))
      flags |= Quad.FLAG_EXTRA;
    this.admit(flags, texture);
    const { places, forms, details } = records;
    const part = records.count * Quad.PART_WORDS;
    const at = records.count * Quad.DETAIL_WORDS;
    const x = (places.floats[part + Quad.X] = current.x[entity]);
    const y = (places.floats[part + Quad.Y] = current.y[entity]);
    const previousX = (places.floats[part + Quad.PREVIOUS_X] = previous.x[entity]);
    const previousY = (places.floats[part + Quad.PREVIOUS_Y] = previous.y[entity]);
    if (x !== previousX || y !== previousY) places.markDirty(part);
    forms.floats[part + Quad.WIDTH] = width * scaleX;
    forms.floats[part + Quad.HEIGHT] = height * scaleY;
    // The quaternion of a turned entity includes its angle.
    forms.words[part + Quad.ANGLES] = packAngles(
      (turned ? 0 : current.angle[entity]) + turn,
      (turned ? 0 : previous.angle[entity]) + turn,
    );
    forms.words[part + Quad.META] = flags | (texture << 16);
    const { words, floats } = details;
    words[at + Quad.PREVIOUS_SIZE] =
      shrinkX === 1 && shrinkY === 1 ? UNCHANGED_SIZE : positiveHalf(shrinkX) | (positiveHalf(shrinkY) << 16);
    floats[at + Quad.Z] = this.zShows ? current.z[entity] : 0;
    floats[at + Quad.CENTER_X] = this.centerX / width;
    floats[at + Quad.CENTER_Y] = this.centerY / height;
    if (flags & Quad.FLAG_EXTRA) this.writeExtra(entity, turned);
    const isSprite = (flags & (Quad.KIND_MASK | Quad.FLAG_EXTRA)) === Quad.KIND_SPRITE;
    this.commit(flags & Quad.FLAG_EXTRA ? 2 : 1, isSprite ? Quad.HOLDS_SPRITES : Quad.HOLDS_ANYTHING);
    return at;
  }

  /** `add` for a sprite, which also writes its region. The caller writes the colours. */
  addSprite(entity: number, flags: number, texture: number): number {
    const { regionX, regionY, regionWidth, regionHeight } = this;
    const fits =
      isWholeTexel(regionX) &&
      isWholeTexel(regionY) &&
      isWholeTexel(regionWidth) &&
      isWholeTexel(regionHeight);
    const regionFlags = fits ? 0 : Quad.FLAG_FLOAT_REGION | Quad.FLAG_EXTRA;
    const at = this.add(entity, Quad.KIND_SPRITE | flags | regionFlags, texture);
    if (at < 0) return at;
    const { words, floats } = this.records.details;
    words[at + Quad.PARAMETER_A] = regionX | (regionY << 16);
    words[at + Quad.PARAMETER_B] = regionWidth | (regionHeight << 16);
    if (fits) return at;
    floats[at + Quad.EXTRA_VECTOR] = regionX;
    floats[at + Quad.EXTRA_VECTOR + 1] = regionY;
    floats[at + Quad.EXTRA_VECTOR + 2] = regionWidth;
    floats[at + Quad.EXTRA_VECTOR + 3] = regionHeight;
    return at;
  }

  /** A packed colour with the entity's inherited opacity. */
  fade(color: number, entity: number): number {
    return fade(color, this.scene.graph.opacity[entity]);
  }

  /** The number of the span that a quad with these flags would join, or -1 if it needs a new one. */
  openSpanFor(flags: number): number {
    const { span, scene } = this;
    const { spans } = scene.camera;
    const joins =
      span !== undefined &&
      span === spans[spans.length - 1] &&
      span.multiply === ((flags & Quad.FLAG_MULTIPLY) !== 0) &&
      this.spanLayer === scene.layer &&
      this.records.count + (flags & Quad.FLAG_EXTRA ? 2 : 1) <= this.spanLimit;
    return joins ? this.spanNumber : -1;
  }

  /** Readies a span and room in `records` for the next quad. `commit` must follow once it is written. */
  admit(flags: number, texture: number): void {
    const { records } = this;
    if (this.openSpanFor(flags) < 0) this.openSpan(flags);
    if (texture && this.listedIn[texture] !== this.spanNumber) this.list(flags, texture);
    records.makeRoom(records.count, !(flags & Quad.FLAG_PLAIN));
    if (flags & Quad.FLAG_EXTRA) records.makeRoom(records.count + 1, true);
  }

  /** Adds records that have been written to the open span. */
  commit(count: number, holds: number): void {
    const span = this.span!;
    this.records.count += count;
    span.count += count;
    if (holds > span.holds) span.holds = holds;
  }

  private writeExtra(entity: number, turned: boolean): void {
    const { graph, shading } = this.scene;
    const { places, forms, details, count } = this.records;
    const part = (count + 1) * Quad.PART_WORDS;
    for (let i = part; i < part + Quad.PART_WORDS; i++) places.words[i] = forms.words[i] = 0;
    const at = count * Quad.DETAIL_WORDS;
    // Where z does not show, a user's shader can still read it.
    details.floats[at + Quad.Z] = graph.current.z[entity];
    details.floats[at + Quad.EXTRA_PREVIOUS_Z] = graph.previous.z[entity];
    if (turned) graph.rotations!.pack(entity, places.words, part);
    if (this.shader) shading!.writeValues(entity, forms.floats, part, SHADER_VALUES);
  }

  private list(flags: number, texture: number): void {
    const { ids, textureSlots } = this.scene;
    const packs = Number(ids.packable.has(texture));
    const { textures, packable } = this.span!;
    const slots = Quad.slotsFor(this.shader, textureSlots);
    if (!Quad.fitsSlots(textures.length + 1 - packs, packable.length + packs, slots)) this.openSpan(flags);
    const list = this.span![packs ? 'packable' : 'textures'];
    if (list.length <= Quad.MAX_TEXTURE_SLOTS) list.push(texture);
    this.listedIn[texture] = this.spanNumber;
  }

  private openSpan(flags: number): void {
    const { scene, records } = this;
    // A record and its extra one must lie in the same segment.
    if (flags & Quad.FLAG_EXTRA && (records.count + 1) % Quad.QUADS_PER_SEGMENT === 0) records.count++;
    const index = Math.floor(records.count / Quad.QUADS_PER_SEGMENT);
    this.span = {
      renderer: 'quads',
      space: scene.space,
      multiply: (flags & Quad.FLAG_MULTIPLY) !== 0,
      segments: records.segmentIds(index),
      first: records.count,
      count: 0,
      textures: [],
      packable: [],
      holds: Quad.HOLDS_PLAIN_SPRITES,
      shader: this.shader,
    };
    scene.camera.spans.push(this.span);
    this.spanLayer = scene.layer;
    this.spanLimit = (index + 1) * Quad.QUADS_PER_SEGMENT;
    this.spanNumber++;
  }
}

/** The first word of a quad's form, from the first word of its details. */
export function formOf(at: number): number {
  return (at / Quad.DETAIL_WORDS) * Quad.PART_WORDS;
}

/** Gives a drawer the scene's writer of quads, through `scene.use`. */
export const quadExtractor: ExtractorType<QuadWriter> = {
  renderer: 'quads',
  create: (scene) => new QuadWriter(scene),
};

/** Of several drawables on one entity, those later in this list are on top. */
export const RANK = { rectangle: 0, circle: 1, polygon: 2, line: 3, sprite: 4, text: 5 } as const;
