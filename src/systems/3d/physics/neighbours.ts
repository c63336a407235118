import { mat3, vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import type { Handled } from '../../physics/rapier';
import { Region } from '../queries/bvh';
import { createPlacement } from '../space/placement';
import { Character3D, RigidBody3D } from './components';
import { type Engine, engineOf } from './engine';
import { frameOf, offsetFrame } from './poses';
import { toVector } from './vectors';

/** Metres by which a search of Rapier's tree is widened. A body that went further in this step is listed beside it. */
const MARGIN = 0.2;

const placement = createPlacement();
const axes = [0, 0, 0, 0, 0, 0, 0, 0, 0];
const travel: Vec3 = [0, 0, 0];

export const createNeighbours = (world: World): Neighbours => new Neighbours(engineOf(world));

/**
 * Finds the shapes that may have been in a region at any time of this step. Rapier's tree has only where its own
 * step left them, so characters and fast bodies are listed beside it.
 */
export class Neighbours {
  private readonly listed = new Map<Entity, Region>();
  private readonly spare: Region[] = [];
  private readonly found: Entity[] = [];
  private isListed = false;

  constructor(private readonly engine: Engine) {}

  /** Call after each of Rapier's steps. */
  forget(): void {
    this.isListed = false;
  }

  /** Lists a body's shapes as they are now. */
  follow(body: Entity): void {
    const { listed } = this;
    for (const shape of this.engine.shapesOf(body))
      listed.set(shape, this.regionOf(shape, listed.get(shape) ?? this.spare.pop() ?? new Region()));
  }

  /** The box around all of a shape's way in this step. */
  regionOf(shape: Entity, out: Region): Region {
    const { engine } = this;
    const { body, place } = engine.handles.shapes.get(shape)!;
    const { position, rotation } = offsetFrame(frameOf(engine.handles, shape, placement), place);
    const { half } = engine.figures.get(shape)!;
    mat3.fromQuat(axes, rotation);
    engine.travelOf(body, travel);
    for (let i = 0; i < 3; i++) {
      out.center[i] = position[i] - travel[i] / 2;
      out.extent[i] = Math.abs(travel[i]) / 2;
      for (let j = 0; j < 3; j++) out.extent[i] += Math.abs(axes[j * 3 + i]) * half[j];
    }
    return out;
  }

  /** What the shape `own` can meet there: those on other bodies and on layers that agree. The next search reuses the list. */
  search(own: Entity, { center, extent }: Region): readonly Entity[] {
    const { engine, found } = this;
    const { handles, space } = engine;
    if (!this.isListed) this.list();
    found.length = 0;
    const reach = { x: extent[0] + MARGIN, y: extent[1] + MARGIN, z: extent[2] + MARGIN };
    space.collidersWithAabbIntersectingAabb(toVector(center), reach, this.visit);
    for (const [shape, region] of this.listed) {
      let isNear = true;
      for (let i = 0; i < 3; i++)
        isNear &&= Math.abs(region.center[i] - center[i]) <= region.extent[i] + extent[i] + MARGIN;
      if (isNear) found.push(shape);
    }
    const { layer, hits } = engine.shapeColumns;
    const { body } = handles.shapes.get(own)!;
    let count = 0;
    for (let i = 0; i < found.length; i++) {
      const other = found[i];
      const agree = (hits[own] >> layer[other]) & (hits[other] >> layer[own]) & 1;
      if (agree && handles.shapes.get(other)!.body !== body) found[count++] = other;
    }
    found.length = count;
    return found.sort((a, b) => a - b);
  }

  private readonly visit = ({ handle }: Handled): boolean => {
    const shape = this.engine.owners.get(handle);
    if (shape && !this.listed.has(shape)) this.found.push(shape);
    return true;
  };

  private list(): void {
    const { engine, listed } = this;
    this.isListed = true;
    for (const region of listed.values()) this.spare.push(region);
    listed.clear();
    for (const e of engine.world.query(Character3D)) this.follow(e);
    for (const e of engine.world.query(RigidBody3D))
      if (vec3.length(engine.travelOf(e, travel)) > MARGIN) this.follow(e);
  }
}
