import { vec3 } from 'gl-matrix';
import { buildGeometry } from '../../../assets/geometry';
import type { Entity } from '../../../ecs/entity';
import type { Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import { cos, sin } from '../../../math/trigonometry';
import type { Capsule } from '../queries/capsule';
import { PlacedMesh } from '../queries/placed-mesh';
import type { Engine } from './engine';
import type { Figure } from './figures';
import { createNeighbours } from './neighbours';
import { frameOf, offsetFrame } from './poses';
import { RoundPiece } from './round-piece';

/** With this many, a character meets a cylinder within 0.5% of its radius. */
const CYLINDER_SIDES = 32;
const unused = new Float64Array(6);

/** Hands a character's capsule the solid shapes around it, as triangles and round pieces. */
export class Surroundings {
  private readonly meshes = new Map<Entity, PlacedMesh>();
  private readonly pieces: RoundPiece[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly capsule: Capsule,
  ) {}

  gather(character: Entity, from: Readonly<Vec3>, to: Readonly<Vec3>, except?: Entity): void {
    const { engine, capsule, meshes, pieces } = this;
    const { handles, figures, shapeColumns } = engine;
    let round = 0;
    for (const shape of engine.world
      .local(createNeighbours)
      .search(character, capsule.beginGathering(from, to))) {
      if (shapeColumns.sensor[shape] || shape === except) continue;
      const figure = figures.get(shape)!;
      const mesh = meshes.get(shape) ?? meshes.set(shape, new PlacedMesh(shape)).get(shape)!;
      offsetFrame(frameOf(handles, shape, mesh.placement), handles.shapes.get(shape)!.place);
      if (figure.kind === 'sphere' || figure.kind === 'capsule') {
        capsule.takePiece((pieces[round++] ??= new RoundPiece()).place(mesh.placement, figure.half), mesh);
        continue;
      }
      mesh.geometry = figure.surface ??= surfaceOf(engine, shape, figure);
      mesh.update(unused, 0);
      capsule.takeMesh(mesh);
    }
  }

  /** Lets go of the geometry of shapes that are gone. */
  forget(): void {
    this.meshes.clear();
  }
}

function surfaceOf(engine: Engine, shape: Entity, { kind, half, triangles }: Figure): Geometry {
  if (kind === 'hull') {
    const collider = engine.colliderOf(shape)!;
    return buildGeometry({ positions: collider.vertices(), indices: collider.indices() });
  }
  if (triangles) return buildGeometry({ positions: triangles.positions, indices: triangles.indices });
  const turn = (2 * Math.PI) / CYLINDER_SIDES;
  const outline =
    kind === 'box'
      ? [
          [1, 1],
          [1, -1],
          [-1, -1],
          [-1, 1],
        ]
      : Array.from({ length: CYLINDER_SIDES }, (_, i) => [sin(i * turn), cos(i * turn)]);
  return prism(outline, half);
}

/** An upright solid over a convex outline of x and z, which runs anticlockwise as seen from above. */
function prism(outline: number[][], half: Readonly<Vec3>): Geometry {
  const positions = outline.flatMap(([x, z]) =>
    [-1, 1].flatMap((y) => vec3.multiply([0, 0, 0], [x, y, z], half) as Vec3),
  );
  const indices = outline.flatMap((_, i) => {
    const [own, next] = [i * 2, ((i + 1) % outline.length) * 2];
    const side = [own, next, next + 1, own, next + 1, own + 1];
    return own && next ? [...side, 1, own + 1, next + 1, 0, next, own] : side;
  });
  return buildGeometry({ positions, indices });
}
