import { type Fields, isRecord } from '../files/fields';
import { Budget, checkDepth } from './limits';
import { partsOf } from './read-cells';

const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

/** Refuses a map whose layers are past a limit, before any file is fetched or any cell unpacked. */
export function checkCounts(map: Fields, budget = new Budget()): void {
  const visit = (owner: Fields, depth: number): void => {
    for (const layer of owner.list('layers')) {
      checkDepth(depth, layer);
      budget.spend('layers', 1, layer);
      const type = layer.text('type', '').trim().toLowerCase();
      if (type === 'group') visit(layer, depth + 1);
      else if (type === 'tilelayer') {
        budget.spend('chunks', layer.array('chunks').length || 1, layer);
        for (const { part, area } of partsOf(layer, map))
          budget.spend('cells in its tile layers', area.columns * area.rows, part);
      } else if (type === 'objectgroup') {
        budget.spend('objects', layer.array('objects').length, layer);
        for (const { polygon, polyline, properties } of layer.array('objects').filter(isRecord)) {
          const count = lengthOf(polygon ?? polyline) + lengthOf(properties);
          budget.spend('properties, points and animation frames', count, layer);
        }
      }
    }
  };
  visit(map, 1);
}
