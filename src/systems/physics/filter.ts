import type { Entity } from '../../ecs/entity';
import { checkOptions } from '../../errors';
import { type LayerFilter, layerMask } from './layer-scheme';
import type { RapierEngine } from './engine';
import { numbersOf } from './kit';
import type { Handled } from './rapier';

/** Which shapes a cast looks at. */
export interface BodyFilter {
  /** The layers to look at; all by default. */
  readonly layers?: LayerFilter;
  /** Sensors are passed over by default. */
  readonly sensors?: boolean;
  /** A shape, or a body with all of its shapes. */
  readonly ignore?: Entity;
}

/** The last five arguments of each of Rapier's queries. */
export function filterOf(
  { world, owners, handles, kit }: RapierEngine,
  filter: BodyFilter,
): [undefined, undefined, undefined, undefined, (collider: Handled) => boolean] {
  checkOptions('query', filter, ['layers', 'sensors', 'ignore']);
  const { layers = 'all', sensors = false, ignore } = filter;
  const mask = layerMask(kit.layers, layers, world);
  const { layer, sensor } = numbersOf<'layer' | 'sensor'>(world, kit.BodyShape);
  const accepts = ({ handle }: Handled): boolean => {
    const e = owners.get(handle)!;
    if (!world.has(e, kit.BodyShape) || e === ignore || handles.shapes.get(e)!.body === ignore) return false;
    return !!((mask >> layer[e]) & 1) && (sensors || !sensor[e]);
  };
  return [undefined, undefined, undefined, undefined, accepts];
}

export function nearestHit<Hit extends { readonly distance: number }>(hits: (Hit | null)[]): Hit | null {
  return hits.reduce((first, hit) => (hit && !(first && first.distance <= hit.distance) ? hit : first));
}
