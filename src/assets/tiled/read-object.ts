import type { Vec2 } from '../../math/point';
import { cos, sin } from '../../math/trigonometry';
import type { Fields } from '../files/fields';
import type { Grid } from './grid';
import type { Budget } from './limits';
import type { ObjectData, TextData, TileData } from './map-data';
import { roundOutline } from './outlines';
import { readClass, readColor, readProperties } from './properties';

const SHAPES = ['polygon', 'polyline', 'text', 'point', 'ellipse', 'capsule'] as const;

export interface ObjectSources {
  readonly object: Fields;
  readonly template?: Fields;
  readonly tile?: TileData;
  /** With its flips. */
  readonly gid?: number;
}

/** What an object leaves out comes from its template, and then from its tile. */
export function readObject(
  { object, template, tile, gid = 0 }: ObjectSources,
  grid: Grid,
  budget: Budget,
): ObjectData {
  budget.spend('objects', 1, object);
  const from = (key: string): Fields => (template?.has(key) && !object.has(key) ? template : object);
  const shapeIn = (fields?: Fields): ObjectData['shape'] | undefined =>
    SHAPES.find((key) => fields?.has(key) && fields.raw[key] !== false);
  let shape = tile ? 'tile' : (shapeIn(object) ?? shapeIn(template) ?? 'rectangle');
  const sized = (key: 'width' | 'height'): number => from(key).number(key, 0) || (tile?.frame[key] ?? 0);
  const [width, height] = [sized('width'), sized('height')];
  const angle = 0 - (from('rotation').number('rotation', 0) * Math.PI) / 180;
  const [fileX, fileY] = [object.number('x', 0), object.number('y', 0)];
  const [originX, originY] = grid.project(fileX, fileY);
  const [zeroX, zeroY] = grid.project(0, 0);
  const projected = ([x, y]: Readonly<Vec2>): Readonly<Vec2> => {
    const [screenX, screenY] = grid.project(x, y);
    return [screenX - zeroX, screenY - zeroY];
  };

  let center: Readonly<Vec2> = [0, 0];
  let points: Readonly<Vec2>[] = [];
  if (tile) {
    const { alignment, offsetX, offsetY } = tile.tileset;
    center = [
      (0.5 - alignment[0] + offsetX / tile.frame.width) * width,
      (0.5 - alignment[1] + offsetY / tile.frame.height) * height,
    ];
  } else if (shape === 'polygon' || shape === 'polyline') {
    points = from(shape)
      .list(shape)
      .map((point) => projected([point.number('x'), point.number('y')]));
  } else if (shape === 'text') center = [width / 2, -height / 2];
  else if (shape !== 'point') {
    center = projected([width / 2, height / 2]);
    if (grid.isSlanted && width && height) {
      points = roundOutline(shape, width, height).map(projected);
      shape = 'polygon';
    }
  }

  const properties = {
    ...tile?.properties,
    ...(template && readProperties(template, budget)),
    ...readProperties(object, budget),
  };
  budget.spend(
    'properties, points and animation frames',
    points.length + Object.keys(properties).length,
    object,
  );
  return Object.freeze({
    id: object.integer('id', 0),
    name: from('name').text('name', ''),
    class: readClass(object) || (template && readClass(template)) || (tile?.class ?? ''),
    properties: Object.freeze(properties),
    shape,
    x: originX + center[0] * cos(angle) - center[1] * sin(angle),
    y: originY + center[0] * sin(angle) + center[1] * cos(angle),
    width: Math.abs(width),
    height: Math.abs(height),
    angle,
    points,
    gid,
    text: shape === 'text' ? readText(from('text').child('text')) : undefined,
    visible: from('visible').flag('visible', true),
    opacity: from('opacity').number('opacity', 1, 0, 1),
  });
}

function readText(text: Fields): TextData {
  return {
    text: text.text('text', ''),
    fontFamily: text.text('fontfamily', 'sans-serif'),
    size: text.number('pixelsize', 16, 0),
    color: readColor(text, 'color') ?? '#000000',
    wrap: text.flag('wrap'),
    bold: text.flag('bold'),
    italic: text.flag('italic'),
    align: text.choice('halign', ['left', 'center', 'right', 'justify']),
    verticalAlign: text.choice('valign', ['top', 'center', 'bottom']),
  };
}
