import type { Texture } from '../../../assets/source';
import {
  Cohort,
  LOOK_WORDS,
  ParticleLook,
  MAX_KEYS,
  type ParticleSpan,
  SpaceCohort,
} from '../../../frame/features/particles';
import { MAX_SEGMENT_ROWS, WORDS_PER_ROW } from '../../../frame/segments';
import { packColor } from '../../../math/color';
import { clamp, hypot } from '../../../math/scalar';
import { RecordStream } from '../../core/extraction/record-stream';
import type { Drawer, Extractor, ExtractorType, RenderScene } from '../../core/extraction/scene';
import type { PoseColumns } from '../../core/transform/transform';
import { deadIn, longestLife } from './cohorts';
import { Emitter } from './emitter';
import { KINDS, type Kind } from './kinds';

const { additive: ADDITIVE, multiply: MULTIPLY } = Emitter.fields.blend.codes;
/** Three rows hold a whole number of cohorts, so with a multiple of three none is cut by a segment's end. */
const SEGMENT_ROWS = MAX_SEGMENT_ROWS - (MAX_SEGMENT_ROWS % 3);
const SEGMENT_WORDS = SEGMENT_ROWS * WORDS_PER_ROW;

/** Packs the cohorts in view. Its work and the page's follow emitters and their moves, never particles. */
class ParticleExtractor implements Extractor {
  private readonly cohorts: RecordStream;
  private readonly looks: RecordStream;
  private span: ParticleSpan | undefined;
  private spanLayer = -1;
  /** Of the emitter in hand. */
  private facing: ParticleSpan['facing'];
  private tick = -1;
  private time = 0;
  private previousTime = 0;
  /** A cohort's place, in the form that the frustum takes. */
  private readonly place = {
    x: new Float32Array(1),
    y: new Float32Array(1),
    z: new Float32Array(1),
  } as PoseColumns;

  constructor(
    private readonly scene: RenderScene,
    private readonly kind: Kind,
  ) {
    this.cohorts = new RecordStream(scene, SEGMENT_ROWS);
    this.looks = new RecordStream(scene, SEGMENT_ROWS);
  }

  beginFrame(): void {
    const { world, tick, previousTick } = this.scene;
    if (previousTick === tick) this.previousTime = world.time;
    else if (tick !== this.tick) this.previousTime = this.time;
    this.tick = tick;
    this.time = world.time;
    this.cohorts.begin();
    this.looks.begin();
  }

  endFrame(): void {
    this.cohorts.end();
    this.looks.end();
  }

  resend(): void {
    this.cohorts.resend();
    this.looks.resend();
  }

  readonly draw: Drawer = (entities, from, to) => {
    for (let i = from; i < to; i++) this.drawEmitter(entities[i]);
  };

  private drawEmitter(e: number): void {
    const { world, graph } = this.scene;
    const own = world.columns(this.kind.emitter);
    const list = world.columns(this.kind.births).cohorts[e];
    const texture = world.assets.valueOf<Texture>(own.image[e]);
    if (!list?.length || !graph.opacity[e] || (own.image[e] && !texture)) return;
    const aspect = texture
      ? (own.regionHeight[e] || texture.height) / (own.regionWidth[e] || texture.width)
      : 1;
    const size = Math.max(...own.sizes[e]) * (1 + Math.abs(own.sizeVariation[e])) * Math.max(aspect, 1);
    this.place.z[0] = graph.current.z[e];
    this.facing = graph.rotations?.facingOf(e) ?? (this.kind.inSpace ? 'camera' : undefined);
    let look = -1;
    for (let at = 0; at < list.length; at += this.kind.words) {
      const dead = deadIn(list, at, this.previousTime);
      if (dead === list[at + Cohort.COUNT] || !this.sees(list, at, size, Math.abs(own.stretch[e]))) continue;
      if (look < 0) look = this.writeLook(e, texture, aspect);
      this.writeCohort(list, at, dead, look, this.spanFor(look, texture?.id ?? 0, own.blend[e] === MULTIPLY));
    }
  }

  private sees(list: number[], at: number, size: number, stretch: number): boolean {
    const { frustum } = this.scene;
    const age = Math.min(this.time - list[at + Cohort.BORN], longestLife(list, at)) + stretch;
    const { inSpace } = this.kind;
    const pace = hypot(list[at + Cohort.VX], list[at + Cohort.VY], inSpace ? list[at + SpaceCohort.VZ] : 0);
    const halfDepth = inSpace ? list[at + SpaceCohort.HALF_DEPTH] : 0;
    const gravityZ = inSpace ? list[at + SpaceCohort.GRAVITY_Z] : 0;
    const speed =
      Math.abs(list[at + Cohort.SPEED]) * (1 + Math.abs(list[at + Cohort.SPEED_VARIATION])) +
      pace * Math.abs(list[at + Cohort.INHERIT]);
    frustum.radius =
      pace * list[at + Cohort.COUNT] * list[at + Cohort.INTERVAL] +
      hypot(list[at + Cohort.HALF_WIDTH], list[at + Cohort.HALF_HEIGHT], halfDepth) +
      (speed + (hypot(list[at + Cohort.GRAVITY_X], list[at + Cohort.GRAVITY_Y], gravityZ) * age) / 2) * age +
      size * list[at + Cohort.SCALE];
    this.place.x[0] = list[at + Cohort.X];
    this.place.y[0] = list[at + Cohort.Y];
    if (inSpace) this.place.z[0] = list[at + SpaceCohort.Z];
    return frustum.sees(this.place, this.place, 0);
  }

  /** Neighbouring emitters with one image share a span, and so a draw, as far as their segments reach. */
  private spanFor(look: number, texture: number, multiply: boolean): ParticleSpan {
    const { scene, span, facing } = this;
    const cohorts = this.cohorts.segmentId(Math.floor(this.cohorts.length / SEGMENT_WORDS));
    const looks = this.looks.segmentId(Math.floor(look / SEGMENT_WORDS));
    const { spans } = scene.camera;
    const isOpen = span && span === spans.at(-1) && this.spanLayer === scene.layer;
    const fits = isOpen && span.cohorts === cohorts && span.looks === looks && span.facing === facing;
    if (fits && span.texture === texture && span.multiply === multiply) return span;
    this.spanLayer = scene.layer;
    this.span = {
      renderer: 'particles',
      space: scene.space,
      cohorts,
      looks,
      firstCohort: (this.cohorts.length % SEGMENT_WORDS) / this.kind.words,
      cohortCount: 0,
      particleCount: 0,
      texture,
      multiply,
      inSpace: this.kind.inSpace,
      facing,
      seconds: this.time - this.previousTime,
    };
    spans.push(this.span);
    return this.span;
  }

  private writeCohort(list: number[], from: number, dead: number, look: number, span: ParticleSpan): void {
    const at = this.cohorts.reserve(this.kind.words);
    const { words, floats } = this.cohorts;
    for (let i = Cohort.INTERVAL; i < this.kind.words; i++) floats[at + i] = list[from + i];
    // Counting from the first that lives keeps the floats small, however long the game has run.
    const skipped = dead * list[from + Cohort.INTERVAL];
    words[at + Cohort.COUNT] = span.particleCount;
    words[at + Cohort.ID] = list[from + Cohort.ID] + dead;
    floats[at + Cohort.BORN] = this.time - list[from + Cohort.BORN] - skipped;
    floats[at + Cohort.X] += list[from + Cohort.VX] * skipped;
    floats[at + Cohort.Y] += list[from + Cohort.VY] * skipped;
    if (this.kind.inSpace) floats[at + SpaceCohort.Z] += list[from + SpaceCohort.VZ] * skipped;
    words[at + Cohort.LOOK] = (look % SEGMENT_WORDS) / 4;
    span.particleCount += list[from + Cohort.COUNT] - dead;
    span.cohortCount++;
  }

  /** Returns its first word's place in the stream. */
  private writeLook(e: number, texture: Texture | undefined, aspect: number): number {
    const { world, graph } = this.scene;
    const own = world.columns(this.kind.emitter);
    const [colors, sizes] = [own.colors[e], own.sizes[e]];
    const at = this.looks.reserve(LOOK_WORDS);
    const { words, floats } = this.looks;
    for (let i = 0; i < MAX_KEYS; i++) {
      words[at + ParticleLook.COLORS + i] = i < colors.length ? packColor(colors[i]) : 0;
      floats[at + ParticleLook.SIZES + i] = sizes[i] ?? 0;
    }
    floats[at + ParticleLook.COLOR_COUNT] = clamp(colors.length, 1, MAX_KEYS);
    floats[at + ParticleLook.SIZE_COUNT] = clamp(sizes.length, 1, MAX_KEYS);
    floats[at + ParticleLook.SIZE_VARIATION] = own.sizeVariation[e];
    floats[at + ParticleLook.OPACITY] = graph.opacity[e];
    floats[at + ParticleLook.SPIN] = own.spin[e];
    floats[at + ParticleLook.SPIN_VARIATION] = own.spinVariation[e];
    floats[at + ParticleLook.ANGLE_SPREAD] = own.angleSpread[e];
    floats[at + ParticleLook.STRETCH] = own.align[e] || own.stretch[e] > 0 ? Math.max(own.stretch[e], 0) : -1;
    floats[at + ParticleLook.ASPECT] = aspect;
    floats[at + ParticleLook.SOFTNESS] = own.round[e] ? clamp(own.softness[e], 0, 1) : -1;
    floats[at + ParticleLook.ADDITIVE] = Number(own.blend[e] === ADDITIVE);
    floats[at + ParticleLook.Z] = graph.current.z[e];
    const { width = 1, height = 1 } = texture ?? {};
    floats[at + ParticleLook.REGION] = own.regionX[e] / width;
    floats[at + ParticleLook.REGION + 1] = own.regionY[e] / height;
    floats[at + ParticleLook.REGION + 2] = own.regionWidth[e] / width || 1;
    floats[at + ParticleLook.REGION + 3] = own.regionHeight[e] / height || 1;
    return at;
  }
}

/** One for each of `KINDS`. */
export const particleExtractors = KINDS.map((kind): ExtractorType<Extractor & { readonly draw: Drawer }> => ({
  renderer: 'particles',
  create: (scene) => new ParticleExtractor(scene, kind),
}));
