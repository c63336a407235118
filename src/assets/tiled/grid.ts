import type { Vec2 } from '../../math/point';

export const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'] as const;
export const RENDER_ORDERS = ['right-down', 'right-up', 'left-down', 'left-up'] as const;

export interface GridSettings {
  readonly orientation: (typeof ORIENTATIONS)[number];
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The map's height in cells, by which an isometric one is moved to the right. */
  readonly rows: number;
  readonly renderOrder?: (typeof RENDER_ORDERS)[number];
  readonly staggerAxis?: 'y' | 'x';
  readonly staggerIndex?: 'odd' | 'even';
  readonly hexSide?: number;
  readonly skewX?: number;
  readonly skewY?: number;
}

/** Where cells lie, in pixels from the map's top left, with y up. */
export class Grid {
  readonly orientation: GridSettings['orientation'];
  readonly renderOrder: NonNullable<GridSettings['renderOrder']>;
  /** Of a cell. On a staggered or hexagonal grid, either may be a pixel off the map's tile size. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** From a cell's corner to the left of its picture. */
  readonly pictureX: number = 0;
  private readonly originX: number = 0;
  /** One step along a row, and down a column. */
  private readonly columnX: number;
  private readonly columnY: number = 0;
  private readonly rowX: number = 0;
  private readonly rowY: number;
  /** What every other row, or column, is moved by. */
  private readonly shiftX: number = 0;
  private readonly shiftY: number = 0;
  private readonly shiftsEven: number;

  constructor(settings: GridSettings) {
    const { orientation, tileWidth, tileHeight, rows, skewX = 0, skewY = 0 } = settings;
    this.orientation = orientation;
    this.renderOrder = settings.renderOrder ?? 'right-down';
    this.columnX = this.tileWidth = tileWidth;
    this.tileHeight = tileHeight;
    this.rowY = -tileHeight;
    this.shiftsEven = Number(settings.staggerIndex === 'even');
    if (orientation === 'isometric') {
      this.originX = (rows * tileWidth) / 2;
      this.columnX = tileWidth / 2;
      this.pictureX = this.rowX = -tileWidth / 2;
      this.columnY = this.rowY = -tileHeight / 2;
    } else if (orientation === 'oblique') {
      this.pictureX = this.rowX = skewX;
      this.columnY = -skewY;
    } else if (orientation !== 'orthogonal') {
      // Tiled keeps the slanted parts at both ends of a cell to whole pixels, which can take one off the cell's size.
      const side = orientation === 'hexagonal' ? (settings.hexSide ?? 0) : 0;
      const [sideX, sideY] = settings.staggerAxis === 'x' ? [side, 0] : [0, side];
      const slantX = Math.trunc((Math.max(2, tileWidth) - sideX) / 2);
      const slantY = Math.trunc((Math.max(2, tileHeight) - sideY) / 2);
      this.tileWidth = 2 * slantX + sideX;
      this.tileHeight = 2 * slantY + sideY;
      if (settings.staggerAxis === 'x') {
        this.columnX = slantX + sideX;
        this.rowY = -this.tileHeight;
        this.shiftY = -slantY;
      } else {
        this.columnX = this.tileWidth;
        this.rowY = -(slantY + sideY);
        this.shiftX = slantX;
      }
    }
  }

  /** Whether its two steps span the plane. */
  get isSound(): boolean {
    return this.columnX * this.rowY !== this.rowX * this.columnY;
  }

  /** A cell's first corner; on a staggered grid, the top left of its box. */
  cornerX(column: number, row: number): number {
    return (
      this.originX + column * this.columnX + row * this.rowX + ((row & 1) ^ this.shiftsEven) * this.shiftX
    );
  }

  cornerY(column: number, row: number): number {
    return column * this.columnY + row * this.rowY + ((column & 1) ^ this.shiftsEven) * this.shiftY + 0;
  }

  center(column: number, row: number): Vec2 {
    const [x, y] = this.isStaggered
      ? [this.tileWidth, -this.tileHeight]
      : [this.columnX + this.rowX, this.columnY + this.rowY];
    return [this.cornerX(column, row) + x / 2, this.cornerY(column, row) + y / 2];
  }

  /** A cell's corners, from its centre. */
  outline(): Vec2[] {
    const { columnX, columnY, rowX, rowY } = this;
    const [x, y] = [this.tileWidth / 2, this.tileHeight / 2];
    const half: [number, number][] = this.shiftX
      ? [
          [-x, -rowY - y],
          [0, y],
          [x, -rowY - y],
        ]
      : this.shiftY
        ? [
            [-x, 0],
            [x - columnX, y],
            [columnX - x, y],
          ]
        : [
            [-(columnX + rowX) / 2, -(columnY + rowY) / 2],
            [(columnX - rowX) / 2, (columnY - rowY) / 2],
          ];
    const corners = half.concat(half.map(([a, b]) => [-a, -b]));
    return corners.filter(([a, b], i) => a !== corners.at(i - 1)![0] || b !== corners.at(i - 1)![1]);
  }

  /** Exact but for staggering, which it leaves out. */
  roughCell(x: number, y: number): [column: number, row: number] {
    const { columnX, columnY, rowX, rowY, originX } = this;
    const area = columnX * rowY - rowX * columnY;
    return [
      Math.floor(((x - originX) * rowY - y * rowX) / area) + 0,
      Math.floor((y * columnX - (x - originX) * columnY) / area) + 0,
    ];
  }

  cellAt(x: number, y: number): [column: number, row: number] {
    const [column, row] = this.roughCell(x, y);
    if (!this.isStaggered) return [column, row];
    const outline = this.outline();
    for (let i = 0; i < 4; i++) {
      const cell: [number, number] = [column - (i & 1), row - (i >> 1)];
      const [centerX, centerY] = this.center(...cell);
      const isInside = outline.every(([toX, toY], corner) => {
        const [fromX, fromY] = outline.at(corner - 1)!;
        return (toX - fromX) * (y - centerY - fromY) <= (toY - fromY) * (x - centerX - fromX);
      });
      if (isInside) return cell;
    }
    return [column, row];
  }

  /** Takes an object's coordinates as the file has them, which on a slanted grid run along its axes. */
  project(x: number, y: number): Vec2 {
    if (!this.isSlanted) return [x, 0 - y];
    const column = x / (this.orientation === 'isometric' ? this.tileHeight : this.tileWidth);
    const row = y / this.tileHeight;
    return [
      this.originX + column * this.columnX + row * this.rowX,
      column * this.columnY + row * this.rowY + 0,
    ];
  }

  get isSlanted(): boolean {
    return this.rowX !== 0 || this.columnY !== 0;
  }

  private get isStaggered(): boolean {
    return this.shiftX !== 0 || this.shiftY !== 0;
  }
}
