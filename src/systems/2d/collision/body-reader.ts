import type { ComponentView } from '../../../ecs/views';
import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { cos, sin } from '../../../math/trigonometry';
import { PoseResolver } from '../../core/transform/pose-resolver';
import { type Pose, Transform, createPose, readPose } from '../../core/transform/transform';
import { type Bodies, FIXED, MOVABLE, SENSOR } from './bodies';
import { Collider } from './collider';
import { type ConvexParts, convexPartsOf } from './convex-parts';
import { MapSolid } from './map-solid';

const SHAPES = Collider.fields.shape.codes;
const RESPONSES = Collider.fields.response.codes;

/** Turns entities' components into bodies. */
export class BodyReader {
  /** The world pose of the entity that was read last. */
  readonly pose: Pose = createPose();
  readonly collider;
  readonly transform;
  /** Whoever begins to read entities has this forget what it knew. */
  readonly poses: PoseResolver;
  private readonly mapSolids: ComponentView;
  private readonly parent: Uint32Array;

  constructor(world: EcsWorld) {
    this.collider = { ...world.columns(Collider) };
    this.transform = { ...world.columns(Transform) };
    this.poses = new PoseResolver(world);
    this.mapSolids = world.table(MapSolid);
    this.parent = world.hierarchy.parent;
  }

  /** Writes the entity's collider, at rest where it is now. False if a NaN or an infinity makes it useless. */
  read(entity: Entity, bodies: Bodies, body: number): boolean {
    if (this.parent[entity]) this.poses.resolve(entity, this.pose);
    else readPose(this.transform, entity, this.pose);
    return this.readAtPose(entity, bodies, body);
  }

  /** The same, but at `this.pose`. */
  readAtPose(entity: Entity, bodies: Bodies, body: number): boolean {
    const { collider, pose } = this;
    const shape = collider.shape[entity];
    const points = shape === SHAPES.auto || shape === SHAPES.polygon ? collider.points[entity] : null;
    const polygon = points && convexPartsOf(points);
    if (polygon ? !polygon.parts.length : shape === SHAPES.polygon) return false;
    const width = polygon ? polygon.width : collider.width[entity];
    const height = polygon ? polygon.height : collider.height[entity];
    const isBox = shape === SHAPES.auto ? width !== 0 || height !== 0 : shape !== SHAPES.circle;
    const offsetX = (collider.offsetX[entity] + (polygon ? polygon.centerX : 0)) * pose.scaleX;
    const offsetY = (collider.offsetY[entity] + (polygon ? polygon.centerY : 0)) * pose.scaleY;
    bodies.cos[body] = 1;
    bodies.sin[body] = 0;
    if (pose.angle !== 0 && (isBox || offsetX !== 0 || offsetY !== 0)) this.turn(bodies, body);
    const cosine = bodies.cos[body];
    const sine = bodies.sin[body];
    const radius = Math.abs(collider.radius[entity]) * Math.max(Math.abs(pose.scaleX), Math.abs(pose.scaleY));
    const x = (bodies.x[body] = pose.x + offsetX * cosine - offsetY * sine);
    const y = (bodies.y[body] = pose.y + offsetX * sine + offsetY * cosine);
    const halfWidth = (bodies.halfWidth[body] = isBox ? Math.abs(width * pose.scaleX) / 2 : radius);
    const halfHeight = (bodies.halfHeight[body] = isBox ? Math.abs(height * pose.scaleY) / 2 : radius);
    bodies.cos[body] = isBox ? cosine : 1;
    bodies.sin[body] = isBox ? sine : 0;
    bodies.isBox[body] = isBox ? 1 : 0;
    bodies.entity[body] = entity;
    bodies.layer[body] = collider.layer[entity];
    bodies.hits[body] = collider.hits[entity];
    bodies.time[body] = bodies.speedX[body] = bodies.speedY[body] = 0;
    bodies.carrier[body] = body;
    bodies.nextRider[body] = -1;

    const response = collider.response[entity];
    const kind = collider.sensor[entity] ? SENSOR : response === RESPONSES.none ? FIXED : MOVABLE;
    bodies.kind[body] = kind;
    const parent = this.parent[entity];
    const isPiece = parent !== 0 && kind !== MOVABLE && this.mapSolids.has(entity);
    bodies.mapLayer[body] = isPiece ? parent : 0;
    bodies.oneWay[body] = collider.oneWay[entity];
    bodies.isPlain[body] = polygon || isPiece || collider.oneWay[entity] ? 0 : 1;
    bodies.firstRing[body] = -1;
    bodies.partCount[body] = 1;
    if (polygon && !this.readPolygon(polygon, bodies, body)) return false;
    if (bodies.hasJoins(body)) bodies.anyHasJoins = true;
    const inverseMass = (bodies.inverseMass[body] = kind === MOVABLE ? 1 / collider.mass[entity] : 0);
    const bounces = kind === MOVABLE && response === RESPONSES.bounce;
    const restitution = (bodies.restitution[body] = bounces ? collider.restitution[entity] : 0);
    const isSound = kind !== MOVABLE || inverseMass > 0;
    return isSound && Number.isFinite(x + y + halfWidth + halfHeight + inverseMass + restitution);
  }

  /** False if a scale of 0 leaves it no area. */
  private readPolygon(polygon: ConvexParts, bodies: Bodies, body: number): boolean {
    const { pose } = this;
    const { rings } = bodies;
    rings.matrix[0] = bodies.cos[body] * pose.scaleX;
    rings.matrix[1] = bodies.sin[body] * pose.scaleX;
    rings.matrix[2] = -bodies.sin[body] * pose.scaleY;
    rings.matrix[3] = bodies.cos[body] * pose.scaleY;
    bodies.firstRing[body] = rings.count;
    bodies.partCount[body] = polygon.parts.length;
    rings.add(polygon);
    return pose.scaleX !== 0 && pose.scaleY !== 0;
  }

  private turn(bodies: Bodies, body: number): void {
    bodies.cos[body] = cos(this.pose.angle);
    bodies.sin[body] = sin(this.pose.angle);
  }
}

export const bodyReader = (world: EcsWorld): BodyReader => new BodyReader(world);
