import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import type { World } from '../../core/world';
import { Region } from './bvh';
import { type MeshFilter, passes } from './filter';
import type { MeshIndex } from './mesh-index';
import { surrounds } from './overlap';
import type { PlacedMesh } from './placed-mesh';
import { Triangle, createNearest } from './triangle';

/**
 * Of the radius. Only a core that is this much thinner collides, and it stops this far short. So a capsule
 * that slides along a surface clears the seams between its triangles.
 */
const SKIN = 0.003;
const MAX_PUSHES = 12;
const MAX_APPROACHES = 24;

const region = new Region();
const nearest = createNearest();
const [base, min, max, start, spot, way] = [0, 0, 0, 0, 0, 0].map((): Vec3 => [0, 0, 0]);

/** An upright capsule among the triangles near it. */
export class Capsule {
  /** Its lowest point. */
  readonly feet: Vec3 = [0, 0, 0];
  /** Of the last sweep that was stopped: where the feet were at the touch, and what they touched. */
  readonly impact = { feet: [0, 0, 0] as Vec3, ...createNearest() };
  readonly triangles: Triangle[] = [];
  /** The mesh of each triangle. */
  readonly owners: PlacedMesh[] = [];
  count = 0;
  radius = 0;
  skin = 0;
  /** Between the centres of its two ends. */
  private length = 0;
  private readonly spare: Triangle[] = [];

  resize(radius: number, height: number): void {
    this.radius = radius;
    this.skin = radius * SKIN;
    this.length = Math.max(0, height - 2 * radius);
  }

  /** Takes in the triangles that it could touch by moving anywhere between two offsets. */
  gather(
    world: World,
    meshes: MeshIndex,
    filter: MeshFilter,
    from: Readonly<Vec3>,
    to: Readonly<Vec3>,
    except?: Entity,
  ): void {
    for (const mesh of meshes.find(this.beginGathering(from, to))) {
      if (mesh.entity !== except && passes(world, mesh.entity, filter)) this.takeMesh(mesh);
    }
  }

  /** Drops its triangles. Returns the region that it could touch by moving anywhere between two offsets. */
  beginGathering(from: Readonly<Vec3>, to: Readonly<Vec3>): Region {
    const { radius, length, feet } = this;
    for (let i = 0; i < 3; i++) {
      const half = i === 1 ? radius + length / 2 : radius;
      region.center[i] = feet[i] + (from[i] + to[i]) / 2 + (i === 1 ? half : 0);
      region.extent[i] = half + Math.abs(to[i] - from[i]) / 2;
    }
    this.count = 0;
    return region;
  }

  /** Takes in a mesh's triangles within that region. */
  takeMesh(mesh: PlacedMesh): void {
    const indices = mesh.inRegion(region);
    for (let i = 0; i < indices.length; i++) {
      const triangle = (this.spare[this.count] ??= new Triangle());
      if (mesh.read(indices[i], triangle)) this.takePiece(triangle, mesh);
    }
  }

  takePiece(piece: Triangle, owner: PlacedMesh): void {
    this.triangles[this.count] = piece;
    this.owners[this.count++] = owner;
  }

  /** The room between a triangle and the capsule with its feet at a place; negative where they overlap. */
  gap(triangle: Triangle, feet: Readonly<Vec3>, out = nearest): number {
    vec3.copy(base, feet)[1] += this.radius;
    return triangle.distanceTo(base, this.length, out) - this.radius;
  }

  /** Moves as far as it can, and returns the share of the motion that is left, or -1 if nothing stopped it. */
  sweep(motion: Readonly<Vec3>): number {
    const { feet, impact, skin } = this;
    const grazing = vec3.length(motion) * 1e-9;
    this.bound(motion);
    let first = Infinity;
    for (let i = 0; i < this.count; i++) {
      const triangle = this.triangles[i];
      if (triangle.isOutside(min, max)) continue;
      // The distance between convex things is convex in time, so following its slope never overshoots.
      for (let time = 0, tries = MAX_APPROACHES; time <= 1 && time < first; tries--) {
        const gap = this.gap(triangle, vec3.scaleAndAdd(start, feet, motion, time) as Vec3) + skin;
        const closing = -vec3.dot(nearest.normal, motion);
        if (closing <= grazing) break;
        if (gap > skin * 1e-4 && tries) time += gap / closing;
        else {
          first = time;
          vec3.copy(impact.feet, start);
          vec3.copy(impact.point, nearest.point);
          vec3.copy(impact.normal, nearest.normal);
        }
      }
    }
    const share = first > 1 ? 1 : Math.max(0, first + skin / vec3.dot(impact.normal, motion));
    vec3.scaleAndAdd(feet, feet, motion, share);
    return first > 1 ? -1 : 1 - share;
  }

  /** Gets out of whatever it was put in, or stays if there is no room. Returns whether it moved. */
  escape(): boolean {
    vec3.copy(start, this.feet);
    let pushes = 0;
    while (pushes < MAX_PUSHES && this.pushOut()) pushes++;
    if (!pushes) return false;
    if (pushes < MAX_PUSHES && !this.hasPassedThrough(start)) return true;
    vec3.copy(this.feet, start);
    return false;
  }

  /** Whether the way here from a place leads through a mesh that it was clear of there, such as the floor under a door. */
  private hasPassedThrough(from: Readonly<Vec3>): boolean {
    const distance = vec3.distance(this.feet, from);
    vec3.normalize(way, vec3.subtract(way, this.feet, from));
    vec3.copy(spot, from)[1] += this.radius + this.length / 2;
    for (let i = 0; i < this.count; i++) {
      if (this.triangles[i].alongRay(spot, way) <= distance && !this.overlaps(this.owners[i], from))
        return true;
    }
    return false;
  }

  private overlaps(mesh: PlacedMesh, feet: Readonly<Vec3>): boolean {
    for (let i = 0; i < this.count; i++) {
      if (this.owners[i] === mesh && this.gap(this.triangles[i], feet) < -this.skin * 1.5) return true;
    }
    return false;
  }

  /** Leaves the triangle that it overlaps most, if any. */
  private pushOut(): boolean {
    const { feet, radius, length, triangles } = this;
    let least = -this.skin * 1.5;
    let deepest = -1;
    this.bound(vec3.zero(spot) as Vec3);
    for (let i = 0; i < this.count; i++) {
      const gap = triangles[i].isOutside(min, max) ? 0 : this.gap(triangles[i], feet);
      if (gap >= least) continue;
      least = gap;
      deepest = i;
    }
    if (deepest < 0) return false;
    const triangle = triangles[deepest];
    const { normal } = triangle;
    const distance = this.gap(triangle, feet) + radius;
    vec3.scaleAndAdd(spot, nearest.point, nearest.normal, distance);
    // The back of a sheet pushes like its front, but the way out of a solid is through the face.
    const isInside = vec3.dot(nearest.normal, normal) < 0 && surrounds(this.owners[deepest], spot);
    if (distance < this.skin || isInside) {
      vec3.scaleAndAdd(
        feet,
        feet,
        normal,
        radius - triangle.heightOf(base) - Math.min(0, normal[1] * length),
      );
    } else vec3.scaleAndAdd(feet, feet, nearest.normal, -least);
    return true;
  }

  private bound(motion: Readonly<Vec3>): void {
    const { feet, radius, length } = this;
    for (let i = 0; i < 3; i++) {
      min[i] = feet[i] + Math.min(0, motion[i]) - (i === 1 ? 0 : radius);
      max[i] = feet[i] + Math.max(0, motion[i]) + (i === 1 ? 2 * radius + length : radius);
    }
  }
}
