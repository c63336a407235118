import type { Entity } from '../../ecs/entity';
import { copyData } from '../../ecs/plain-data';

/** What Rapier was last told about an entity. A component that differs from it has been changed by the game. */
export interface Entry {
  readonly handle: number;
  readonly birth: number;
  readonly told: number[];
}

export interface BodyEntry extends Entry {
  /** The `Transform` and the velocity, as the last step left them. */
  readonly pose: number[];
  readonly velocity: number[];
}

export interface ShapeEntry extends Entry {
  /** 0 for scenery. */
  readonly body: Entity;
  readonly place: number[];
  readonly geometry: number[];
}

export interface JointEntry extends Entry {
  readonly a: Entity;
  readonly b: Entity;
  readonly motor: number[];
}

export interface ContactEntry {
  readonly a: Entity;
  readonly b: Entity;
  /** Found by a character, which keeps a gap that Rapier does not count as a touch. */
  felt: boolean;
  /** Found by the search around sensors. Older saves lack this field and the next. */
  sensed?: boolean;
  /** Null unless one of the two is a shape of a map. */
  surface?: SurfaceContact | null;
}

/** A contact of `visitor` with one `shape` of a surface. */
export interface SurfaceContact {
  readonly key: string;
  readonly shape: Entity;
  readonly visitor: Entity;
  /** The shape that the game was told of, where the visitor first met the surface. */
  reported: Entity;
  /** Towards the visitor, as it met `shape`. */
  readonly normalX: number;
  readonly normalY: number;
}

/** Plain data, which is saved along with Rapier's bytes. */
export interface HandleMaps {
  readonly bodies: Map<Entity, BodyEntry>;
  readonly shapes: Map<Entity, ShapeEntry>;
  readonly joints: Map<Entity, JointEntry>;
  readonly contacts: Map<number, ContactEntry>;
  /** The body that joints to the world hold on to. */
  anchor: number | null;
  /** Bodies that an impact moved after Rapier's last step, so that its tree has them elsewhere. */
  displaced?: Set<Entity>;
}

export function emptyHandleMaps(): HandleMaps {
  return { bodies: new Map(), shapes: new Map(), joints: new Map(), contacts: new Map(), anchor: null };
}

/** Bodies and shapes are most of a snapshot, and copying them by name is several times as fast as the general way. */
export function copyHandleMaps({ bodies, shapes, ...rest }: HandleMaps): HandleMaps {
  const copy: HandleMaps = { bodies: new Map(), shapes: new Map(), ...copyData(rest, 'The physics') };
  bodies.forEach(({ handle, birth, told, pose, velocity }, entity) =>
    copy.bodies.set(entity, {
      handle,
      birth,
      told: told.slice(),
      pose: pose.slice(),
      velocity: velocity.slice(),
    }),
  );
  shapes.forEach(({ handle, birth, told, body, place, geometry }, entity) =>
    copy.shapes.set(entity, {
      handle,
      birth,
      told: told.slice(),
      body,
      place: place.slice(),
      geometry: geometry.slice(),
    }),
  );
  return copy;
}

const IDS = 0x400000;

export function pairKey(a: Entity, b: Entity): number {
  return Math.min(a, b) * IDS + Math.max(a, b);
}

/** Compares numbers with those kept from the last tick and keeps the new ones, without allocating. */
class Comparison {
  private kept: number[] = [];
  private at = 0;
  private differs = false;

  with(kept: number[]): this {
    this.kept = kept;
    this.at = 0;
    this.differs = false;
    return this;
  }

  note(value: number): this {
    if (this.kept[this.at] !== value) {
      this.kept[this.at] = value;
      this.differs = true;
    }
    this.at++;
    return this;
  }

  noteRow(columns: readonly ArrayLike<number>[], entity: Entity): this {
    for (let i = 0; i < columns.length; i++) {
      // A fraction is allocated if it is passed to a call, or read where integers or `undefined` are too.
      const column = columns[i];
      const value = column instanceof Float32Array ? column[entity] : column[entity] | 0;
      const at = this.at++;
      if (at < this.kept.length && this.kept[at] === value) continue;
      this.kept[at] = value;
      this.differs = true;
    }
    return this;
  }

  changed(): boolean {
    if (this.kept.length === this.at) return this.differs;
    this.kept.length = this.at;
    return true;
  }
}

export const compare = new Comparison();
