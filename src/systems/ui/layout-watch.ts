import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import type { FieldColumn } from '../../ecs/fields';
import { isEqualData } from '../../ecs/plain-data';
import { ClipRect } from '../core/extraction/clip';
import { Draggable, Dragged, DropZone, HitArea, Hovered, Pointable, Pressed } from '../pointing/components';
import { Rectangle } from '../2d/quads/rectangle';
import { Text } from '../text/text';
import { Layer, SortGroup, Visibility } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import * as boxes from './boxes';
import { Image } from './image';
import { Skin, Skinned } from './skins';
import { Tooltip } from './tooltips';
import * as widgets from './widgets';

const { Anchor, Box, Focused, LayoutSize, Menu, Panel, Parts, Row, Scroll } = boxes;
const { Bar, Button, Label, Pinned, Rebind, Slider, Toggle, TouchButton, TouchStick } = widgets;

/** All that layout reads or writes of a box or its parts. */
const WATCHED: AnyComponent[] = [
  ...[Box, LayoutSize, Parts, Anchor, boxes.Column, Row, Panel, Scroll, Menu, Focused],
  ...[Label, Bar, Button, Toggle, Slider, Rebind, Pinned, TouchButton, TouchStick],
  ...[boxes.Grid, boxes.Wrap, widgets.ItemSlot, Image, Skin, Skinned, Tooltip, Draggable, Dragged, DropZone],
  ...[
    Transform,
    Visibility,
    Layer,
    SortGroup,
    Text,
    Rectangle,
    ClipRect,
    HitArea,
    Pointable,
    Hovered,
    Pressed,
  ],
];

/** Some rows of one column, and what they last held. */
interface Watched {
  readonly column: FieldColumn;
  readonly rows: readonly number[];
  readonly values: FieldColumn;
}

/** Notices changes to the UI by comparing it with a copy, since a game may write to any column. */
export class LayoutWatch {
  private versions = '';
  private members: Entity[][] = [];
  private watched: Watched[] = [];
  private circumstances: unknown;

  constructor(private readonly world: World) {}

  /** Whether anything has changed since the last call. `circumstances` is plain data of whatever else counts. */
  hasChanged(circumstances: unknown): boolean {
    let changed = this.followMembers() || !isEqualData(circumstances, this.circumstances);
    this.circumstances = circumstances;
    for (const watched of this.watched) changed = takeIn(watched) || changed;
    return changed;
  }

  private followMembers(): boolean {
    const { world } = this;
    const tables = WATCHED.map((component) => world.table(component));
    const versions = [world.restores, ...tables.map(({ version }) => version)].join();
    if (versions === this.versions) return false;
    this.versions = versions;
    const all = world.query(Box);
    const parts = world.table(Parts).columns.flatMap((column) => all.map((box) => column[box] as Entity));
    const entities = [...all, ...parts.filter(Boolean)];
    const members = tables.map((table) =>
      table.count ? entities.filter((entity) => table.has(entity)) : [],
    );
    // Mostly it is the rest of the game that has spawned something.
    if (isEqualData(members, this.members)) return false;
    this.members = members;
    const { tick } = world.columns(LayoutSize);
    const watched = tables.flatMap(({ columns }, t) =>
      columns
        .filter((column) => members[t].length && column !== tick)
        .map((column) => watch(column, members[t])),
    );
    this.watched = [...watched, watch(world.hierarchy.parent, all), watch(world.entities.spawnOrder, all)];
    return true;
  }
}

/** Wide columns are compared as 32-bit words: a loop that meets only one kind of array is faster, and boxes no number. */
function watch(column: FieldColumn, rows: readonly Entity[]): Watched {
  const words = ArrayBuffer.isView(column) ? (column as Float32Array).BYTES_PER_ELEMENT / 4 : 0;
  if (words < 1) return { column, rows, values: rows.map(() => undefined) };
  const { buffer, byteOffset, length } = column as Float32Array;
  const places = words === 1 ? rows : rows.flatMap((row) => [2 * row, 2 * row + 1]);
  return {
    column: new Int32Array(buffer, byteOffset, length * words),
    rows: places,
    values: new Int32Array(places.length),
  };
}

function takeIn({ column, rows, values }: Watched): boolean {
  if (values instanceof Int32Array) return takeInWords(column as Int32Array, rows, values);
  let changed = false;
  for (let i = 0; i < rows.length; i++) {
    const value = column[rows[i]];
    if (value === values[i] || isEqualData(value, values[i])) continue;
    // Nested data may be changed in place.
    values[i] = typeof value === 'object' ? structuredClone(value) : value;
    changed = true;
  }
  return changed;
}

function takeInWords(column: Int32Array, rows: readonly number[], values: Int32Array): boolean {
  let difference = 0;
  for (let i = 0; i < rows.length; i++) {
    difference |= values[i] ^ column[rows[i]];
    values[i] = column[rows[i]];
  }
  return difference !== 0;
}
