import * as nav from 'navcat';
import type { Vec3 } from '../../../math/rotation';
import { clamp, hypot } from '../../../math/scalar';
import { distance } from '../../../math/vec3';
import type { Settings } from './settings';

/** A point of a surface. */
export interface Spot {
  readonly polygon: number;
  readonly point: Vec3;
}

export const FILTER: nav.QueryFilter = {
  passFilter: () => true,
  getCost: (from, to, mesh, _, polygon) => distance(from, to) * nav.getNodeByRef(mesh, polygon).area,
};

export const levelDistance = (a: Readonly<Vec3>, b: Readonly<Vec3>): number =>
  hypot(a[0] - b[0], a[2] - b[2]);

const found = nav.createFindNearestPolyResult();
const closest = nav.createGetClosestPointOnPolyResult();

/** The polygons on which an agent's middle may be. It never changes. */
export class Surface {
  private readonly tileKeys: string[] = [];

  constructor(
    readonly mesh: nav.NavMesh,
    readonly settings: Settings,
    readonly digest: string,
    /** By the digests of what they were baked from. */
    private readonly tiles: ReadonlyMap<string, nav.NavMeshTile>,
  ) {
    for (const [key, { id }] of tiles) this.tileKeys[id] = key;
  }

  /** A name that means the same polygon on every surface that has its tile. */
  nameOf(polygon: number): string {
    const { tileId, polyIndex } = nav.getNodeByRef(this.mesh, polygon);
    return `${this.tileKeys[tileId]} ${polyIndex}`;
  }

  named(name: string): number | undefined {
    const [key, index] = name.split(' ');
    const tile = this.tiles.get(key);
    return tile && nav.getNodeByTileAndPoly(this.mesh, tile, Number(index)).ref;
  }

  /** The nearest spot within a distance, by default the agents' height. */
  locate(point: Readonly<Vec3>, reach = this.settings.height): Spot | undefined {
    const { cellSize, stepHeight } = this.settings;
    if (!Number.isFinite(point[0] + point[1] + point[2])) return undefined;
    // Nearly always it is underfoot, and a small search is far quicker.
    const near = this.search(point, cellSize, Math.min(stepHeight + cellSize, reach));
    if (near && levelDistance(near.point, point) <= Math.min(cellSize, reach)) return near;
    const spot = this.search(point, reach, reach);
    return spot && distance(spot.point, point) <= reach ? spot : undefined;
  }

  /** The nearest spot, however far. */
  nearest(point: Readonly<Vec3>): Spot | undefined {
    const all = this.mesh.nodes.map(({ ref }) => ref);
    return (
      this.locate(point) ??
      (Number.isFinite(point[0] + point[1] + point[2]) ? this.nearestAmong(all, point) : undefined)
    );
  }

  nearestAmong(polygons: readonly number[], point: Readonly<Vec3>): Spot | undefined {
    let best: Spot | undefined;
    let least = Infinity;
    for (const polygon of polygons) {
      const spot = this.on(polygon, point);
      const gap = distance(spot.point, point);
      if (gap < least) [best, least] = [spot, gap];
    }
    return best;
  }

  /** The spot of a polygon that is nearest to a point. */
  on(polygon: number, point: Readonly<Vec3>): Spot {
    return {
      polygon,
      point: [...nav.getClosestPointOnPoly(closest, this.mesh, polygon, point as Vec3).position],
    };
  }

  costOf(polygon: number): number {
    return nav.getNodeByRef(this.mesh, polygon).area;
  }

  areNeighbours(polygon: number, other: number): boolean {
    return nav
      .getNodeByRef(this.mesh, polygon)
      .links.some((link) => this.mesh.links[link].toNodeRef === other);
  }

  /** The polygons along a straight line, if it meets no wall and ends on the point's own floor. */
  line(from: Spot, to: Readonly<Vec3>): number[] | undefined {
    // A line that begins or ends on an edge would meet that edge.
    const start = this.inset(from);
    const { t, path } = nav.raycast(this.mesh, from.polygon, start, to as Vec3, FILTER);
    const { cellSize, height } = this.settings;
    if (!path.length || (1 - clamp(t, 0, 1)) * levelDistance(start, to) > cellSize / 100) return undefined;
    return Math.abs(this.on(path.at(-1)!, to).point[1] - to[1]) < height / 2 ? path : undefined;
  }

  /** Where a step ends that slides along walls. */
  slide(from: Spot, x: number, z: number): Vec3 {
    const { polygon, point } = from;
    const { nodeRef, position } = nav.moveAlongSurface(
      this.mesh,
      polygon,
      point,
      [point[0] + x, point[1], point[2] + z],
      FILTER,
    );
    return [position[0], this.on(nodeRef, position).point[1], position[2]];
  }

  /** A hair's breadth towards the middle of its polygon. */
  private inset({ polygon, point }: Spot): Vec3 {
    const { tile, poly } = nav.getTileAndPolyByRef(polygon, this.mesh);
    const moved: Vec3 = [...point];
    for (const vertex of poly!.vertices) {
      moved[0] += (tile!.vertices[vertex * 3] - point[0]) * 1e-5;
      moved[2] += (tile!.vertices[vertex * 3 + 2] - point[2]) * 1e-5;
    }
    return moved;
  }

  private search(point: Readonly<Vec3>, sideways: number, upwards: number): Spot | undefined {
    // The library counts through the tiles in reach, which from far enough out would never end.
    if (Math.abs(point[0]) + Math.abs(point[2]) > this.settings.tileSize * 0xffffffff) return undefined;
    nav.findNearestPoly(found, this.mesh, point as Vec3, [sideways, upwards, sideways], FILTER);
    return found.success ? { polygon: found.nodeRef, point: [...found.position] } : undefined;
  }
}
