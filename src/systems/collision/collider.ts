import { component } from '../../ecs/component';
import { type Field, bool, checked, f32, oneOf } from '../../ecs/fields';
import { Transform } from '../transform/transform';
import { layerField, layerFilterField } from './layer-scheme';
import { COLLISION_LAYERS } from './settings';

const notNegative = (initial: number): Field<number, number, Float32Array> =>
  checked(f32(initial), (value) => value >= 0 && value < Infinity, 'a finite number, 0 or above');

/** A shape that touches others. It turns and scales with the entity's pose in the world. */
export const Collider = component(
  'tandem:Collider',
  {
    /** `auto` is a box if it has a width or a height, and otherwise a circle. */
    shape: oneOf(['auto', 'circle', 'box']),
    radius: notNegative(0),
    width: notNegative(0),
    height: notNegative(0),
    offsetX: f32(),
    offsetY: f32(),
    layer: layerField(COLLISION_LAYERS),
    /** Two colliders meet only if each hits the other's layer. */
    hits: layerFilterField(COLLISION_LAYERS),
    /** Reports contacts, but neither stops anything nor is stopped. */
    sensor: bool(),
    /** What solid colliders do to this one: nothing, reflect its velocity, or stop it and let it slide. */
    response: oneOf(['none', 'bounce', 'push']),
    /** The share of the closing speed that a bounce gives back. */
    restitution: notNegative(1),
    /** Of two bodies that both respond, the heavier gives way less. */
    mass: checked(f32(1), (value) => value > 0 && value < Infinity, 'a finite number above 0'),
  },
  { with: [Transform], plugin: 'collisions' },
);
