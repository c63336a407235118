import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { Quat } from '../../../math/rotation';
import { cos, sin } from '../../../math/trigonometry';
import type { RenderScene } from '../../core/extraction/scene';
import type { Rotations } from '../../core/extraction/scene-graph';
import { Transform } from '../../core/transform/transform';
import { BillboardFamilies, faceCamera } from './billboards';
import { Billboard, Orientation } from './orientation';
import {
  type Placement,
  composePlacement,
  createPlacement,
  localPlacement,
  readPlacement,
} from './placement';

/** Every entity's world rotation at the scene graph's two ticks. */
export class SceneRotations implements Rotations {
  readonly turned: Uint8Array;
  current: Float32Array;
  previous: Float32Array;
  readonly families: BillboardFamilies;
  private readonly parent = createPlacement();
  private readonly child = createPlacement();
  private readonly scratch: Quat = [0, 0, 0, 1];

  constructor(private readonly scene: RenderScene) {
    const length = scene.world.capacity + 1;
    this.families = new BillboardFamilies(scene, this);
    this.turned = new Uint8Array(length);
    this.current = new Float32Array(length * 4);
    this.previous = new Float32Array(length * 4);
  }

  update(): void {
    const { world, graph } = this.scene;
    const { turned } = this;
    [this.previous, this.current] = [this.current, this.previous];
    turned.fill(0, 0, world.entities.highest + 1);
    const entities = world.query(Transform);
    this.readLocal(entities);
    const billboards = world.query(Billboard);
    for (let i = 0; i < billboards.length; i++) turned[billboards[i]] = 1;
    this.inheritAll(graph.descendants);
    this.families.update();
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      // Nothing can glide from a pose that is not a number.
      if (!this.isFinite(e, true)) graph.jumped[e] = 1;
      if (graph.jumped[e]) store(this.previous, e, load(this.current, e, this.scratch));
    }
  }

  get hasGroups(): boolean {
    return this.families.members.length > 0;
  }

  facingOf(entity: number): 'camera' | 'upright' | undefined {
    const holder = this.families.holders[entity];
    if (holder) return this.families.isUpright(holder) ? 'upright' : 'camera';
    return undefined;
  }

  /** Whether an entity's world placement holds no NaN and no infinity. */
  isFinite(e: number, before: boolean): boolean {
    const { graph } = this.scene;
    const { x, y, z, scaleX, scaleY, scaleZ } = before ? graph.previous : graph.current;
    const q = before ? this.previous : this.current;
    const turn = q[e * 4] + q[e * 4 + 1] + q[e * 4 + 2] + q[e * 4 + 3];
    return Number.isFinite(x[e] + y[e] + z[e] + scaleX[e] + scaleY[e] + scaleZ[e] + turn);
  }

  /** An entity's world placement at the current tick, or the previous one. */
  place(entity: number, before: boolean, out: Placement): Placement {
    const { graph } = this.scene;
    load(before ? this.previous : this.current, entity, out.rotation);
    return readPlacement(before ? graph.previous : graph.current, entity, out);
  }

  /** The reverse of `place`, but for the scale. */
  put(entity: number, before: boolean, { position, rotation }: Placement): void {
    const { x, y, z } = before ? this.scene.graph.previous : this.scene.graph.current;
    store(before ? this.previous : this.current, entity, rotation);
    x[entity] = position[0];
    y[entity] = position[1];
    z[entity] = position[2];
  }

  /** The rotation with which the scene's camera draws an entity. */
  asDrawn(entity: number, before: boolean): Quat {
    const { families, scratch } = this;
    if (families.holders[entity] !== entity)
      return load(before ? this.previous : this.current, entity, scratch);
    const { graph, camera } = this.scene;
    const { rotation } = before ? camera.previousPose : camera.pose;
    const angle = (before ? graph.previous : graph.current).angle[entity];
    return faceCamera(scratch, rotation, families.isUpright(entity), angle);
  }

  pack(entity: number, words: Uint32Array, at: number): void {
    for (let half = 0; half < 2; half++) {
      const rotation = this.asDrawn(entity, half === 1);
      for (let i = 0; i < 2; i++) {
        const low = Math.round(rotation[i * 2] * 0x7fff) & 0xffff;
        words[at + half * 2 + i] = low | (Math.round(rotation[i * 2 + 1] * 0x7fff) << 16);
      }
    }
  }

  /** `localRotation` for a crowd. */
  private readLocal(entities: readonly Entity[]): void {
    const { world } = this.scene;
    const { current, turned } = this;
    const { angle } = peekColumns(world, Transform);
    const { x, y, z, w } = peekColumns(world, Orientation);
    const oriented = world.table(Orientation);
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      const sine = sin(angle[e] / 2);
      const cosine = cos(angle[e] / 2);
      if (!oriented.has(e)) {
        current[e * 4] = current[e * 4 + 1] = 0;
        current[e * 4 + 2] = sine;
        current[e * 4 + 3] = cosine;
        continue;
      }
      turned[e] = 1;
      const length = Math.sqrt(x[e] * x[e] + y[e] * y[e] + z[e] * z[e] + w[e] * w[e]) || 1;
      current[e * 4] = (x[e] * cosine + y[e] * sine) / length;
      current[e * 4 + 1] = (y[e] * cosine - x[e] * sine) / length;
      current[e * 4 + 2] = (z[e] * cosine + w[e] * sine) / length;
      current[e * 4 + 3] = (w[e] * cosine - z[e] * sine) / length;
    }
  }

  /** `composePlacement` for a crowd of bones, whose parents are evenly scaled. Others take the long way. */
  private inheritAll(descendants: readonly Entity[]): void {
    const { world, graph } = this.scene;
    const { current: q, turned } = this;
    const { x, y, z, scaleX, scaleY, scaleZ } = graph.current;
    const own = peekColumns(world, Transform);
    const placed = world.table(Transform);
    const parents = world.hierarchy.parent;
    for (let i = 0; i < descendants.length; i++) {
      const e = descendants[i];
      const p = parents[e];
      const scale = scaleX[p];
      if (!turned[p] || scale !== scaleY[p] || scale !== scaleZ[p] || !placed.has(e) || !placed.has(p)) {
        this.inherit(e);
        continue;
      }
      turned[e] = 1;
      const px = q[p * 4];
      const py = q[p * 4 + 1];
      const pz = q[p * 4 + 2];
      const pw = q[p * 4 + 3];
      const crossX = 2 * (py * own.z[e] - pz * own.y[e]);
      const crossY = 2 * (pz * own.x[e] - px * own.z[e]);
      const crossZ = 2 * (px * own.y[e] - py * own.x[e]);
      x[e] = x[p] + (own.x[e] + pw * crossX + py * crossZ - pz * crossY) * scale;
      y[e] = y[p] + (own.y[e] + pw * crossY + pz * crossX - px * crossZ) * scale;
      z[e] = z[p] + (own.z[e] + pw * crossZ + px * crossY - py * crossX) * scale;
      scaleX[e] = own.scaleX[e] * scale;
      scaleY[e] = own.scaleY[e] * scale;
      scaleZ[e] = own.scaleZ[e] * scale;
      const ex = q[e * 4];
      const ey = q[e * 4 + 1];
      const ez = q[e * 4 + 2];
      const ew = q[e * 4 + 3];
      q[e * 4] = px * ew + pw * ex + py * ez - pz * ey;
      q[e * 4 + 1] = py * ew + pw * ey + pz * ex - px * ez;
      q[e * 4 + 2] = pz * ew + pw * ez + px * ey - py * ex;
      q[e * 4 + 3] = pw * ew - px * ex - py * ey - pz * ez;
    }
  }

  private inherit(entity: Entity): void {
    const { world, graph } = this.scene;
    const { child, turned } = this;
    const parent = world.parent(entity)!;
    localPlacement(world, entity, child);
    if (world.has(parent, Transform) || world.parent(parent))
      composePlacement(this.place(parent, false, this.parent), child);
    store(this.current, entity, child.rotation);
    turned[entity] |= turned[parent];
    if (!turned[entity]) return;
    const { x, y, z, scaleX, scaleY, scaleZ } = graph.current;
    x[entity] = child.position[0];
    y[entity] = child.position[1];
    z[entity] = child.position[2];
    scaleX[entity] = child.scale[0];
    scaleY[entity] = child.scale[1];
    scaleZ[entity] = child.scale[2];
  }
}

function load(rotations: Float32Array, entity: number, out: Quat): Quat {
  for (let i = 0; i < 4; i++) out[i] = rotations[entity * 4 + i];
  return out;
}

function store(rotations: Float32Array, entity: number, rotation: Quat): void {
  for (let i = 0; i < 4; i++) rotations[entity * 4 + i] = rotation[i];
}
