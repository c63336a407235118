import { type AnyComponent, hasTrait } from '../../../ecs/component';
import { findDrawable } from '../../core/extraction/scene';

export function isRetainable(component: AnyComponent): boolean {
  return hasTrait(component, 'retainable');
}

/** With such a component the engine moves an entity, or draws it or its descendants anew in each frame. */
export function isAnimated(component: AnyComponent): boolean {
  return hasTrait(component, 'animated') || (!!findDrawable(component) && !isRetainable(component));
}

export function affectsPicture(component: AnyComponent): boolean {
  return hasTrait(component, 'placing') || isRetainable(component) || isAnimated(component);
}
