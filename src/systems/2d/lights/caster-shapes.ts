import type { ComponentView } from '../../../ecs/views';
import type { Points } from '../../../math/point';
import type { World } from '../../core/world';
import { ShadowCaster } from './components';
import type { Outline } from './outline';

/** Found by name, so that light brings neither collision nor physics into a game. */
const BORROWED = ['tandem:Collider', 'tandem:BodyShape'];

type Sizes = Record<'width' | 'height' | 'radius' | 'offsetX' | 'offsetY', Float32Array>;
type Kind = 'auto' | 'box' | 'circle' | 'capsule' | 'polygon' | 'polyline';

interface ShapeTable {
  readonly table: ComponentView;
  readonly columns: Sizes & { readonly points: (Points | null)[]; readonly shape?: Uint16Array };
  /** By the code in its `shape` column. */
  readonly kinds: readonly Kind[];
}

/** Reads the shapes of shadow casters, from their own fields or from those of a collider. */
export class CasterShapes {
  /** The shape that `find` found last. */
  kind: Kind = 'auto';
  columns!: ShapeTable['columns'];
  private readonly own: ShapeTable;
  private borrowed: ShapeTable[] = [];

  constructor(private readonly world: World) {
    this.own = describeTable(world.table(ShadowCaster));
    this.refresh();
  }

  /** A world meets components as it goes. */
  refresh(): void {
    const { tables } = this.world;
    this.borrowed = BORROWED.flatMap((id) => tables.filter(({ definition }) => definition.id === id)).map(
      describeTable,
    );
  }

  /** Returns whether the entity has a shape. */
  find(e: number): boolean {
    if (this.read(this.own, e)) return true;
    for (let i = 0; i < this.borrowed.length; i++) if (this.read(this.borrowed[i], e)) return true;
    return false;
  }

  /** Adds the shape that was found, in its entity's units. Round shapes stay round at any scale, as colliders do. */
  trace(e: number, scaleX: number, scaleY: number, out: Outline): void {
    const { kind, columns } = this;
    const points = columns.points[e] ?? [];
    out.x = columns.offsetX[e];
    out.y = columns.offsetY[e];
    if (kind === 'box') return out.box(columns.width[e], columns.height[e]);
    if (kind === 'polygon') return out.polygon(points);
    if (kind === 'polyline') return out.line(points);
    const across = Math.abs(scaleX);
    const up = Math.abs(scaleY);
    const isLong = kind === 'capsule';
    const radius = columns.radius[e] * Math.max(across, isLong ? 0 : up) || (columns.width[e] * across) / 2;
    out.round(radius / across, radius / up, isLong ? Math.max(columns.height[e] / 2 - radius / up, 0) : 0);
  }

  private read({ table, columns, kinds }: ShapeTable, e: number): boolean {
    if (!table.has(e)) return false;
    const { width, height, radius, points } = columns;
    this.columns = columns;
    this.kind = kinds[columns.shape?.[e] ?? 0];
    if (this.kind !== 'auto') return true;
    if (points[e]?.length) this.kind = 'polygon';
    else if (!width[e] && height[e] && radius[e] && kinds.includes('capsule')) this.kind = 'capsule';
    else if (width[e] || height[e]) this.kind = 'box';
    else if (radius[e]) this.kind = 'circle';
    return this.kind !== 'auto';
  }
}

function describeTable(table: ComponentView): ShapeTable {
  const { codes = { auto: 0 } } = (table.definition.fields.shape ?? {}) as { codes?: object };
  // Through `columns`, since `named` would tell others that the table may be written to.
  const columns = Object.fromEntries(table.keys.map((key, index) => [key, table.columns[index]]));
  return { table, columns: columns as unknown as ShapeTable['columns'], kinds: Object.keys(codes) as Kind[] };
}
