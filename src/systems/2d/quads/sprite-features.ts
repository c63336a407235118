// Drawing a sprite could read twenty columns, but in most games most of them hold their default for every sprite.
// Scanning one column for a value is far quicker than reading it along with all the others. So before a long run of
// sprites this finds out which features any sprite uses, and the drawer then skips the columns of the rest.
import type { ComponentView } from '../../../ecs/views';
import type { RenderScene } from '../../core/extraction/scene';
import { Visibility } from '../../core/transform/appearance';
import type { PoseColumns } from '../../core/transform/transform';
import type { SpriteColumns } from './sprite-schema';

// One bit for each feature.
export const SIZES = 1;
export const REGIONS = 2;
export const ANCHORS = 4;
/** A tint, a flash or a fade. */
export const PAINTS = 8;
/** A flip or a blend mode. */
export const FLAGS = 16;
export const SCALES = 32;
export const ANGLES = 64;
const ALL = 127;

const WHITE = 0xffffffff;

type Column = Float32Array | Uint16Array | Uint8Array;

export class SpriteFeatures {
  /** What the sprites' own fields use, and the state of the table when that was found. */
  private inFields = { features: 0, key: '' };
  /** The same for their poses at the picture's two ticks. */
  private inCurrentPoses = { features: 0, key: '' };
  private inPreviousPoses = 0;

  constructor(
    private readonly scene: RenderScene,
    private readonly sprites: ComponentView,
    private readonly columns: SpriteColumns,
  ) {}

  /** The features to allow for in a run of this many sprites. It may name more than they use. */
  find(count: number): number {
    const { world } = this.scene;
    // Scanning whole columns pays only for a run that is much of the world.
    if (count * 2 <= world.entities.highest) return ALL;
    const membersKey = `${world.restores} ${this.sprites.version}`;
    const fades = world.table(Visibility).count ? PAINTS : 0;
    return this.ofFields(membersKey) | this.ofPoses(membersKey) | fades;
  }

  /** Until some code has asked for the columns, they change only through writes that the table counts. */
  private ofFields(membersKey: string): number {
    const { sprites, columns: c } = this;
    const key = `${membersKey} ${sprites.writes}`;
    if (!sprites.isExposed && key === this.inFields.key) return this.inFields.features;
    let features = 0;
    if (this.anyDiffers(0, c.width, c.height)) features |= SIZES;
    if (this.anyDiffers(0, c.regionWidth, c.regionHeight, c.regionX, c.regionY)) features |= REGIONS;
    if (this.anyDiffers(0.5, c.anchorX, c.anchorY)) features |= ANCHORS;
    if (this.anyDiffers(0, c.flash) || this.anyIsTinted()) features |= PAINTS;
    if (this.anyDiffers(0, c.flipX, c.flipY, c.blend)) features |= FLAGS;
    this.inFields = { features, key };
    return features;
  }

  /** One frame's current poses are the next one's previous poses, so each set is scanned once. */
  private ofPoses(membersKey: string): number {
    const { graph, tick, previousTick } = this.scene;
    const last = this.inCurrentPoses;
    const key = `${membersKey} ${tick}`;
    if (key !== last.key) {
      const followsLast = last.key === `${membersKey} ${previousTick}`;
      this.inPreviousPoses = followsLast ? last.features : this.scanPoses(graph.previous);
      this.inCurrentPoses = { features: this.scanPoses(graph.current), key };
    }
    return this.inCurrentPoses.features | this.inPreviousPoses;
  }

  private scanPoses({ scaleX, scaleY, angle }: PoseColumns): number {
    return (this.anyDiffers(1, scaleX, scaleY) ? SCALES : 0) | (this.anyDiffers(0, angle) ? ANGLES : 0);
  }

  /** Two whites side by side are NaN as a double, so `differs` cannot look for them. */
  private anyIsTinted(): boolean {
    const { tint } = this.columns;
    const { highest } = this.scene.world.entities;
    for (let e = 1; e <= highest; e++) if ((tint[e] | 0) !== (WHITE | 0) && this.sprites.has(e)) return true;
    return false;
  }

  private anyDiffers(usual: number, ...columns: Column[]): boolean {
    const end = this.scene.world.entities.highest + 1;
    return columns.some((column) => differs(column, usual, this.sprites, end));
  }
}

/**
 * Whether a column holds anything but `usual` for a sprite with an id below `end`. For integers, `usual` must be 0.
 * It reads the column as doubles, eight bytes at a time, and looks at single entities only where a double is unusual.
 */
function differs(column: Column, usual: number, sprites: ComponentView, end: number): boolean {
  const perDouble = 8 / column.BYTES_PER_ELEMENT;
  const doubles = new Float64Array(column.buffer, column.byteOffset, Math.floor(end / perDouble));
  const usualDouble = new Float64Array(Float32Array.of(usual, usual).buffer)[0];
  // One past the last double, for the entities that are left over.
  for (let i = 0; i <= doubles.length; i++) {
    i = nextUnusual(doubles, usualDouble, i);
    for (let e = i * perDouble; e < (i + 1) * perDouble && e < end; e++) {
      if (column[e] !== usual && sprites.has(e)) return true;
    }
  }
  return false;
}

function nextUnusual(doubles: Float64Array, usual: number, from: number): number {
  const { length } = doubles;
  while (from < length && doubles[from] === usual) from++;
  return from;
}
