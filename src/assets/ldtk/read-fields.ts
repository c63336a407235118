import { describe } from '../../errors';
import { Fields, isRecord } from '../files/fields';
import type { Properties, Property } from '../tiled/map-data';
import type { Project } from './project';
import { rectOf } from './tilesets';

const LARGEST = 1e9;

/** The fields of an entity or a level. One that is not set is left out. `size` is the side of a point's cell. */
export function readFields(owner: Fields, { tilesets, budget }: Project, size: number): Properties {
  function read(value: unknown, type: string, name: string, field: Fields): Property {
    const expect = (isRight: boolean, what: string): unknown =>
      isRight || field.fail(`the field "${name}" is ${describe(value)}, but must be ${what}`);
    if (['Point', 'EntityRef', 'Tile'].includes(type)) {
      expect(isRecord(value), 'an object');
      const parts = new Fields(value, field.file, `the field "${name}" of ${owner.text('iid')}`);
      if (type === 'EntityRef') return parts.text('entityIid');
      if (type === 'Point') {
        const [column, row] = ['cx', 'cy'].map((key) => parts.integer(key, undefined, -LARGEST));
        return { column, row, x: (column + 0.5) * size, y: -(row + 0.5) * size };
      }
      const [tileset, rect] = [tilesets.find(parts, 'tilesetUid'), rectOf(parts)];
      return {
        ...rect,
        tileset: tileset?.data.name ?? '',
        gid: tileset ? tilesets.cutOut(tileset, rect, parts) : 0,
      };
    }
    if (type === 'Int' || type === 'Float') expect(Number.isFinite(value), 'a number');
    else if (type === 'Bool') expect(typeof value === 'boolean', 'true or false');
    else expect(typeof value !== 'object', 'text');
    return type === 'Color' ? String(value).toLowerCase() : (value as Property);
  }

  const entries = owner.list('fieldInstances').flatMap((field): [string, Property][] => {
    const name = field.text('__identifier');
    if (!field.has('__value')) return [];
    const type = field.text('__type');
    const inner = /^Array<(.*)>$/.exec(type)?.[1];
    if (inner === undefined) return [[name, read(field.raw.__value, type, name, field)]];
    const items = field.array('__value').filter((item) => item !== null);
    budget.spend('properties, points and animation frames', items.length, field);
    return [[name, items.map((item) => read(item, inner, name, field))]];
  });
  return Object.freeze(Object.fromEntries(entries));
}
