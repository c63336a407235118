import type { Entity } from '../../../ecs/entity';
import { hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';
import { PoseResolver } from '../../core/transform/pose-resolver';
import { createPose } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { Collider } from '../collision/collider';

const { auto: AUTO, box: BOX, polygon: POLYGON } = Collider.fields.shape.codes;

/** Reads where an entity's `Collider` is and how large, one entity at a time. Without one, it is a point. */
export class BodyReader {
  readonly pose = createPose();
  /** The collider's middle, in the world. */
  x = 0.5;
  y = 0.5;
  /** Along the entity's axes, in the world's units. */
  halfWidth = 0.5;
  halfHeight = 0.5;
  isRound = true;
  readonly poses: PoseResolver;
  private readonly colliders;
  private readonly columns;

  constructor(world: World) {
    this.poses = new PoseResolver(world);
    this.colliders = world.table(Collider);
    this.columns = world.columns(Collider);
  }

  /** Call `poses.forget()` first, if anything may have moved. */
  read(entity: Entity): this {
    const { x, y, angle, scaleX, scaleY } = this.poses.resolve(entity, this.pose);
    this.x = x;
    this.y = y;
    this.halfWidth = this.halfHeight = 0;
    this.isRound = true;
    if (!this.colliders.has(entity)) return this;
    const { shape, radius, width, height, points, offsetX, offsetY } = this.columns;
    let [middleX, middleY, across, up] = [offsetX[entity], offsetY[entity], width[entity], height[entity]];
    const kind = shape[entity];
    const corners = kind === AUTO || kind === POLYGON ? points[entity] : null;
    this.isRound = !corners && kind !== BOX && !(kind === AUTO && (across || up));
    if (corners) {
      let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
      for (let i = 0; i < corners.length; i++) {
        left = Math.min(left, corners[i][0]);
        right = Math.max(right, corners[i][0]);
        bottom = Math.min(bottom, corners[i][1]);
        top = Math.max(top, corners[i][1]);
      }
      middleX += (left + right) / 2;
      middleY += (bottom + top) / 2;
      across = right - left;
      up = top - bottom;
    }
    this.halfWidth = Math.abs(scaleX) * (this.isRound ? radius[entity] : across / 2);
    this.halfHeight = Math.abs(scaleY) * (this.isRound ? radius[entity] : up / 2);
    if (this.isRound) this.halfWidth = this.halfHeight = Math.max(this.halfWidth, this.halfHeight);
    if (middleX || middleY) {
      this.x += middleX * scaleX * cos(angle) - middleY * scaleY * sin(angle);
      this.y += middleX * scaleX * sin(angle) + middleY * scaleY * cos(angle);
    }
    return this;
  }

  /** Half the side of a level square that holds the body. For one that is turned, at any angle. */
  get radius(): number {
    const { halfWidth, halfHeight } = this;
    return this.isRound || !this.pose.angle ? Math.max(halfWidth, halfHeight) : hypot(halfWidth, halfHeight);
  }
}

/** For `world.local`. */
export const bodyReader = (world: World): BodyReader => new BodyReader(world);
