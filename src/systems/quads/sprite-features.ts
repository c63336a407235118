import type { ComponentStore } from '../../ecs/component-store';
import type { Scene } from '../extraction/scene';
import { Visibility } from '../transform/appearance';
import type { PoseColumns } from '../transform/transform';
import type { SpriteColumns } from './sprite-schema';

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

type Column = Float32Array | Uint16Array | Uint8Array;

/** Finds the features that some sprite uses. Most games use few, and the columns of the rest need not be read. */
export class SpriteFeatures {
  private fieldsAs = '';
  private ofFields = 0;
  private posesAs = '';
  private ofCurrent = 0;
  private ofPrevious = 0;

  constructor(
    private readonly scene: Scene,
    private readonly store: ComponentStore,
    private readonly sprite: SpriteColumns,
  ) {}

  /** For a run of this many sprites. It may name more features than they use. */
  find(count: number): number {
    const { scene, store } = this;
    const { storage } = scene.world;
    // Looking through whole columns pays only for a run that is much of the world.
    if (count * 2 <= storage.entities.highest) return ALL;

    const members = `${storage.restores} ${store.version}`;
    const fieldsAs = `${members} ${store.writes}`;
    if (store.lent || fieldsAs !== this.fieldsAs) this.ofFields = this.inFields();
    this.fieldsAs = fieldsAs;

    const posesAs = `${members} ${scene.tick}`;
    if (posesAs !== this.posesAs) {
      const follows = this.posesAs === `${members} ${scene.previousTick}`;
      this.ofPrevious = follows ? this.ofCurrent : this.inPoses(scene.graph.previous);
      this.ofCurrent = this.inPoses(scene.graph.current);
    }
    this.posesAs = posesAs;
    return this.ofFields | this.ofCurrent | this.ofPrevious | (storage.component(Visibility).count && PAINTS);
  }

  private inFields(): number {
    const { sprite } = this;
    return (
      this.used(SIZES, 0, sprite.width, sprite.height) |
      this.used(REGIONS, 0, sprite.regionWidth, sprite.regionHeight, sprite.regionX, sprite.regionY) |
      this.used(ANCHORS, 0.5, sprite.anchorX, sprite.anchorY) |
      (this.used(PAINTS, 0, sprite.flash) || this.inTints()) |
      this.used(FLAGS, 0, sprite.flipX, sprite.flipY, sprite.blend)
    );
  }

  /** White would be NaN among doubles, so `varies` cannot look for it. */
  private inTints(): number {
    const { tint } = this.sprite;
    const { highest } = this.scene.world.storage.entities;
    for (let e = 1; e <= highest; e++) if ((tint[e] | 0) !== -1 && this.store.has(e)) return PAINTS;
    return 0;
  }

  private inPoses({ scaleX, scaleY, angle }: PoseColumns): number {
    return this.used(SCALES, 1, scaleX, scaleY) | this.used(ANGLES, 0, angle);
  }

  private used(feature: number, usual: number, ...columns: Column[]): number {
    const end = this.scene.world.storage.entities.highest + 1;
    return columns.some((column) => varies(column, usual, this.store, end)) ? feature : 0;
  }
}

/**
 * Whether a column holds anything but `usual` for an entity of the store, below the id `end`. For integers,
 * `usual` must be 0. Eight bytes at a time, this is far quicker than reading the column along with many others.
 */
function varies(column: Column, usual: number, store: ComponentStore, end: number): boolean {
  const step = 8 / column.BYTES_PER_ELEMENT;
  const chunks = new Float64Array(column.buffer, column.byteOffset, Math.floor(end / step));
  const usualChunk = new Float64Array(Float32Array.of(usual, usual).buffer)[0];
  for (let chunk = 0; chunk <= chunks.length; chunk++) {
    chunk = skipUsual(chunks, usualChunk, chunk);
    for (let e = chunk * step; e < (chunk + 1) * step && e < end; e++)
      if (column[e] !== usual && store.has(e)) return true;
  }
  return false;
}

function skipUsual(chunks: Float64Array, usual: number, from: number): number {
  const { length } = chunks;
  while (from < length && chunks[from] === usual) from++;
  return from;
}
