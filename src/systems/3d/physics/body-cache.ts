import type { RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { and, or } from '../../../ecs/query-terms';
import { TableWatch } from '../../../ecs/table-watch';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { DynamicGeometry, Mesh, ModelPart } from '../meshes/mesh';
import { Orientation } from '../space/orientation';
import { BodyShape3D, Character3D, RigidBody3D } from './components';
import type { Engine } from './engine';
import { isFitted } from './mesh-sources';

const { kinematic: KINEMATIC } = RigidBody3D.fields.type.codes;
const MEMBERS = and(Transform, or(RigidBody3D, BodyShape3D));
const SPEEDS = ['vx', 'vy', 'vz', 'spinX', 'spinY', 'spinZ'];
const [SIZED, FITTED] = [1, 2];
const children: Entity[] = [];

/**
 * Marks the simple bodies and scenery that the game has not touched since Rapier last heard of them. Comparing whole
 * columns is several times as fast as comparing entity by entity. It only spares work, and changes no result.
 */
export class BodyCache {
  /** By entity; 0 for one that needs a look. */
  readonly marks: Uint8Array;
  /** By entity, as of `locate`: a body in Rapier, and its noted pose. */
  readonly bodies: RigidBody[];
  readonly poses: number[][];
  /** The columns that a step writes, as words, each with a copy from the end of the last step. */
  private readonly written: [values: Int32Array, copy: Int32Array][];
  /** The watches of the other columns. */
  private readonly watches: TableWatch[];
  /** The geometry that shapes were fitted to, by the code of its asset. */
  private readonly geometries = new Map<number, unknown>();
  private restores = -1;
  private members = -1;
  private family = -1;

  constructor(private readonly world: World) {
    this.marks = new Uint8Array(world.capacity + 1);
    this.bodies = new Array(this.marks.length).fill(undefined);
    this.poses = [...this.bodies] as never[];
    const [bodies, shapes] = [world.table(RigidBody3D), world.table(BodyShape3D)];
    const columns = [
      ...world.table(Transform).columns,
      ...world.table(Orientation).columns,
      ...SPEEDS.map((key) => bodies.columns[bodies.keys.indexOf(key)]),
    ] as Float32Array[];
    this.written = columns.map(({ buffer, byteOffset, length }) => [
      new Int32Array(buffer, byteOffset, length),
      new Int32Array(length),
    ]);
    this.watches = [
      new TableWatch(
        bodies,
        bodies.keys.filter((key) => !SPEEDS.includes(key)),
      ),
      new TableWatch(
        shapes,
        shapes.keys.filter((key) => key !== 'points' && key !== 'heights'),
      ),
      new TableWatch(world.table(Mesh), ['geometry']),
    ];
    world.onEdit(this.unmark);
  }

  readonly unmark = (entity: Entity): void => {
    this.marks[entity] = 0;
  };

  forget(): void {
    this.marks.fill(0);
    this.geometries.clear();
  }

  /** Unmarks what has changed. Comes before a step. */
  look(): void {
    const { world, marks, watches } = this;
    let isStale = this.restores !== world.restores;
    for (const [code, geometry] of this.geometries) isStale ||= world.assets.valueOf(code) !== geometry;
    if (isStale) this.forget();
    const entities = world.query(MEMBERS);
    // Each of these only ever rises.
    const members = watches.reduce((sum, { table }) => sum + table.version, (this.restores = world.restores));
    for (const watch of watches) {
      if (members !== this.members) {
        watch.clear();
        for (let i = 0; i < entities.length; i++) if (watch.table.has(entities[i])) watch.add(entities[i]);
      }
      watch.compare(this.unmark);
    }
    this.members = members;
    for (const [values, copy] of this.written) {
      for (let i = 0; i < entities.length; i++)
        if (values[entities[i]] !== copy[entities[i]]) marks[entities[i]] = 0;
    }

    const { points, heights } = peekColumns(world, BodyShape3D);
    const shapes = world.query(BodyShape3D);
    for (let i = 0; i < shapes.length; i++)
      if (points[shapes[i]].length || heights[shapes[i]].length) marks[shapes[i]] = 0;
    if (this.family === world.hierarchy.version) return;
    this.family = world.hierarchy.version;
    for (const e of entities)
      if (world.parent(e) || (marks[e] === FITTED && this.hasChildren(e))) marks[e] = 0;
  }

  /** Marks the simple ones, once Rapier has heard of everything. */
  mark(engine: Engine): void {
    const { world, marks } = this;
    const { parent } = world.hierarchy;
    const entities = world.query(MEMBERS);
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      if (marks[e] || parent[e] || engine.nonFinite.has(e)) continue;
      this.locate(e, engine);
      marks[e] = this.markOf(e);
    }
  }

  /** Looks up a body, unless it is marked and so known. Returns whether Rapier has it. */
  locate(e: Entity, { handles, space }: Engine): boolean {
    if (this.marks[e]) return true;
    const entry = handles.bodies.get(e);
    if (!entry) return false;
    this.bodies[e] = space.getRigidBody(entry.handle);
    this.poses[e] = entry.pose;
    return true;
  }

  /** Takes what the step has written as seen. */
  absorb(): void {
    const entities = this.world.query(MEMBERS);
    if (!entities.length) return;
    const [first, end] = [entities[0], entities[entities.length - 1] + 1];
    for (const [values, copy] of this.written) copy.set(values.subarray(first, end), first);
  }

  private markOf(e: Entity): number {
    const { world } = this;
    if (world.has(e, Character3D)) return 0;
    if (world.has(e, RigidBody3D) && peekColumns(world, RigidBody3D).type[e] === KINEMATIC) return 0;
    if (!world.has(e, BodyShape3D)) return SIZED;
    const shape = peekColumns(world, BodyShape3D);
    if (shape.points[e].length || shape.heights[e].length) return 0;
    if (!isFitted(shape, e)) return SIZED;
    if (
      !world.has(e, Mesh) ||
      world.has(e, ModelPart) ||
      world.has(e, DynamicGeometry) ||
      this.hasChildren(e)
    )
      return 0;
    const code = peekColumns(world, Mesh).geometry[e];
    this.geometries.set(code, world.assets.valueOf(code));
    return FITTED;
  }

  private hasChildren(e: Entity): boolean {
    return this.world.hierarchy.appendChildren(e, children, 0) > 0;
  }
}
