import { component } from '../../../ecs/component';
import { type Field, bool, checked, data, f32, oneOf } from '../../../ecs/fields';
import { Transform } from '../../core/transform/transform';
import type { PolygonPoints } from './convex-parts';
import { FEW_CROSSINGS, crossesTooOften } from './crossings';
import { layerField, layerFilterField } from '../../physics/layer-scheme';
import { COLLISION_LAYERS } from './settings';

const notNegative = (initial: number): Field<number, number, Float32Array> =>
  checked(f32(initial), (value) => value >= 0 && value < Infinity, 'a finite number, 0 or above');

const MAX_POINTS = 10_000;

const isPoint = (point: readonly number[]): boolean =>
  Array.isArray(point) && Number.isFinite(point[0]) && Number.isFinite(point[1]);
const isPolygon = (points: PolygonPoints): boolean =>
  Array.isArray(points) && points.length >= 3 && points.length <= MAX_POINTS && points.every(isPoint);
const pointList = checked(
  data<PolygonPoints | null>(null),
  (points) => points === null || isPolygon(points),
  `3 to ${MAX_POINTS} pairs of finite numbers, as in [[0, 0], [10, 0], [10, 5]], or null`,
);

/** A shape that touches others. It turns and scales with the entity's pose in the world. */
export const Collider = component(
  'tandem:Collider',
  {
    /** `auto` is a polygon if it has points, a box if it has a width or a height, and otherwise a circle. */
    shape: oneOf(['auto', 'circle', 'box', 'polygon']),
    radius: notNegative(0),
    width: notNegative(0),
    height: notNegative(0),
    /** The corners of a polygon, in either direction. It is filled, and may be concave. */
    points: checked(pointList, (points) => points === null || !crossesTooOften(points), FEW_CROSSINGS),
    offsetX: f32(),
    offsetY: f32(),
    layer: layerField(COLLISION_LAYERS),
    /** Two colliders meet only if each hits the other's layer. */
    hits: layerFilterField(COLLISION_LAYERS),
    /** Reports contacts, but neither stops anything nor is stopped. */
    sensor: bool(),
    /** Stops only what comes from above, and makes no contact with a solid that passes through. */
    oneWay: bool(),
    /** What solid colliders do to this one: nothing, reflect its velocity, or stop it and let it slide. */
    response: oneOf(['none', 'bounce', 'push']),
    /** The share of the closing speed that a bounce gives back. */
    restitution: notNegative(1),
    /** Of two bodies that both respond, the heavier gives way less. */
    mass: checked(f32(1), (value) => value > 0 && value < Infinity, 'a finite number above 0'),
  },
  { with: [Transform], plugin: 'collisions' },
);
