import * as nav from 'navcat';
import { vec3 } from 'gl-matrix';
import { Region } from '../queries/bvh';
import { Triangle } from '../queries/triangle';
import type { Footprint } from './footprints';
import type { Piece } from './pieces';
import { type Settings, TILE_CELLS } from './settings';

/** All that a tile follows from, besides the settings. */
export interface TileInput {
  readonly column: number;
  readonly row: number;
  readonly pieces: Piece[];
  readonly footprints: Footprint[];
}

/** In cells: the area of the smallest island that is kept, and of the largest region that is merged into another. */
const [LEAST_ISLAND, MERGED_REGION] = [8, 400];
/** In cells: how far an outline may stray from the samples, and how far apart the samples of height are. */
const [OUTLINE_ERROR, HEIGHT_SAMPLES] = [1.1, 8];
const CORNERS_OF_POLYGON = 6;
/** Of different costs in one tile. Their codes begin at 2, after those of walls and plain ground. */
const COST_CODES = 61;

/** Runs Recast's steps for one tile. Each polygon's `area` is its cost. Null if nothing there can be walked on. */
export function bakeTile(input: TileInput, settings: Settings): nav.NavMeshTile | null {
  const { cellSize, cellHeight, radiusCells, borderCells } = settings;
  const context = nav.BuildContext.create();
  const field = sample(context, input, settings);
  if (!field.spanCount) return null;

  const mark = ({ outline, box }: Footprint, area: number): void =>
    nav.markConvexPolyArea(outline, box[1], box[4], area, field);
  for (const footprint of input.footprints) if (footprint.cost === Infinity) mark(footprint, nav.NULL_AREA);
  nav.erodeWalkableArea(radiusCells, field);
  // The dearest goes last, and so wins.
  const patches = input.footprints.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
  const costs = [...new Set(patches.map(({ cost }) => cost))].slice(-COST_CODES);
  for (const patch of patches) mark(patch, Math.max(costs.indexOf(patch.cost), 0) + 2);

  nav.buildDistanceField(field);
  nav.buildRegions(context, field, borderCells, LEAST_ISLAND, MERGED_REGION);
  const contours = nav.buildContours(
    context,
    field,
    OUTLINE_ERROR,
    0,
    nav.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES,
  );
  const mesh = nav.buildPolyMesh(context, contours, CORNERS_OF_POLYGON);
  if (!mesh.nPolys) return null;
  const detail = nav.buildPolyMeshDetail(context, mesh, field, HEIGHT_SAMPLES * cellSize, 2 * cellHeight);
  const { vertices, polys } = nav.polyMeshToTilePolys(mesh);
  for (const polygon of polys) polygon.area = costs[polygon.area - 2] ?? 1;
  return nav.buildTile({
    ...nav.polyMeshDetailToTileDetailMesh(polys, detail),
    bounds: mesh.bounds,
    vertices,
    polys,
    tileX: input.column,
    tileY: input.row,
    tileLayer: 0,
    cellSize,
    cellHeight,
    walkableHeight: settings.height,
    walkableRadius: settings.radius,
    walkableClimb: settings.stepHeight,
  });
}

/** The floors of each cell that have room overhead. */
function sample(
  context: nav.BuildContextState,
  { column, row, pieces }: TileInput,
  settings: Settings,
): nav.CompactHeightfield {
  const { cellSize, cellHeight, borderCells, heightCells, stepCells, flatness } = settings;
  const side = TILE_CELLS + 2 * borderCells;
  const [x, z] = [column, row].map((index) => (index * TILE_CELLS - borderCells) * cellSize);
  let [low, high] = [Infinity, -Infinity];
  for (const { box } of pieces) [low, high] = [Math.min(low, box[1]), Math.max(high, box[4])];
  // All tiles sample at the same heights.
  low = (Math.floor(low / cellHeight) - 1) * cellHeight;
  high += settings.height;
  const region = new Region();
  vec3.set(region.extent, (side * cellSize) / 2, (high - low) / 2, (side * cellSize) / 2);
  vec3.add(region.center, [x, low, z], region.extent);

  const [positions, areas]: number[][] = [[], []];
  const triangle = new Triangle();
  for (const { mesh } of pieces) {
    // Their order depends on whether the mesh has a search tree yet.
    for (const index of [...mesh.inRegion(region)].sort((a, b) => a - b)) {
      if (!mesh.read(index, triangle)) continue;
      // A little lower, so that a floor at a round height is not rounded up by a whole cell.
      for (const corner of triangle.corners)
        positions.push(corner[0], corner[1] - cellHeight / 100, corner[2]);
      // The library's own test of slopes calls Math.cos. Meshes are solid from both sides.
      areas.push(Math.abs(triangle.normal[1]) >= flatness ? nav.WALKABLE_AREA : nav.NULL_AREA);
    }
  }
  const field = nav.createHeightfield(
    side,
    side,
    [x, low, z, x + side * cellSize, high, z + side * cellSize],
    cellSize,
    cellHeight,
  );
  const indices = Array.from({ length: areas.length * 3 }, (_, i) => i);
  nav.rasterizeTriangles(context, field, positions, indices, areas, 1);
  nav.filterLowHangingWalkableObstacles(field, stepCells);
  nav.filterLedgeSpans(field, heightCells, stepCells);
  nav.filterWalkableLowHeightSpans(field, heightCells);
  return nav.buildCompactHeightfield(context, heightCells, stepCells, field);
}
