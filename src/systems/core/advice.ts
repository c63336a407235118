import type { AnyComponent } from '../../ecs/component';
import type { World } from './world';

type Adviser = (world: World) => Iterable<string>;

export const componentAdvisers = new WeakMap<AnyComponent, Adviser>();

/** A plugin's `advise`, for a component that needs no plugin. It runs in worlds that have met the component. */
export function withAdvice<C extends AnyComponent>(component: C, advise: Adviser | undefined): C {
  if (advise) componentAdvisers.set(component, advise);
  return component;
}
