import type { AnyComponent } from '../../ecs/component';
import { BUILT_IN } from '../../ecs/schema';
import { findDrawable } from '../extraction/scene';

// By name, as a world tells components apart, so that Static brings none of them into a game's download.

/** The drawables whose quads follow from their own fields and their assets alone. */
const RETAINABLE = ['Sprite', 'Rectangle', 'Circle', 'Line', 'Polygon'];
/** What else decides how an entity is drawn. */
const PLACING = ['Transform', 'Visibility', 'Layer', 'SortGroup', 'Child', 'Static'];
/** With these the engine moves an entity, or draws it or its descendants anew in each frame. */
const RESTLESS = [
  'Velocity',
  'Shaking',
  'Walker',
  'Character',
  'Draggable',
  'Box',
  'Anchor',
  'Camera',
  'Parallax',
  'Shaded',
  'Orientation',
  'Billboard',
];

const isAmong = (names: readonly string[], { id, name }: AnyComponent): boolean =>
  id.startsWith(BUILT_IN) && names.includes(name);

export function isRetainable(component: AnyComponent): boolean {
  return isAmong(RETAINABLE, component) && !!findDrawable(component);
}

export function isRestless(component: AnyComponent): boolean {
  return isAmong(RESTLESS, component) || (!!findDrawable(component) && !isRetainable(component));
}

export function affectsPicture(component: AnyComponent): boolean {
  return isAmong(PLACING, component) || isRetainable(component) || isRestless(component);
}
