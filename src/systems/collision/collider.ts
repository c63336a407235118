import { component } from '../../ecs/component';
import { type Field, bool, f32, oneOf } from '../../ecs/fields';
import { usageError } from '../../errors';
import { Transform } from '../transform/transform';
import { layerField, layerFilterField } from './layers';

function checked(
  initial: number,
  allowed: string,
  isAllowed: (value: number) => boolean,
): Field<number, number, Float32Array> {
  const field = f32(initial);
  const encode: typeof field.encode = (value, world) => {
    if (isAllowed(field.encode(value, world) as number)) return value;
    throw usageError(`${value} is out of range. Give ${allowed}.`);
  };
  return { ...field, encode };
}

const notNegative = (initial: number): Field<number, number, Float32Array> =>
  checked(initial, 'a finite number, 0 or above', (value) => value >= 0 && value < Infinity);

/** A shape that touches others. It turns and scales with the entity's pose in the world. */
export const Collider = component(
  'Collider',
  {
    /** `auto` is a box if it has a width or a height, and otherwise a circle. */
    shape: oneOf(['auto', 'circle', 'box']),
    radius: notNegative(0),
    width: notNegative(0),
    height: notNegative(0),
    offsetX: f32(),
    offsetY: f32(),
    layer: layerField(),
    /** Two colliders meet only if each hits the other's layer. */
    hits: layerFilterField(),
    /** Reports contacts, but neither stops anything nor is stopped. */
    sensor: bool(),
    /** What solid colliders do to this one: nothing, reflect its velocity, or stop it and let it slide. */
    response: oneOf(['none', 'bounce', 'push']),
    /** The share of the closing speed that a bounce gives back. */
    restitution: notNegative(1),
    /** Of two bodies that both respond, the heavier gives way less. */
    mass: checked(1, 'a finite number above 0', (value) => value > 0 && value < Infinity),
  },
  { with: [Transform], plugin: 'collisions' },
);
