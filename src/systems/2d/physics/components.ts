import { component } from '../../../ecs/component';
import { bool, checked, data, entity, f32, i32, oneOf } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { Vec2 } from '../../../math/point';
import { layerField, layerFilterField } from '../../physics/layer-scheme';
import { Transform } from '../../core/transform/transform';
import { amount, pull, jointFields } from '../../physics/fields';
import { PHYSICS_LAYERS } from './settings';

export type Outline = Vec2[];

const options = { with: [Transform], plugin: 'physics' };
const isPoint = (point: number[]): boolean => Number.isFinite(point?.[0]) && Number.isFinite(point[1]);
const outline = checked(
  data<Outline>([]),
  (points) => Array.isArray(points) && points.every(isPoint),
  'pairs of finite numbers, as in [[0, 0], [10, 5]]',
);

/** Units a second squared. */
export const Gravity = resource('tandem:Gravity', { x: pull, y: pull });

/** Moves its own `BodyShape` and those of its descendants as one. */
export const RigidBody = component(
  'tandem:RigidBody',
  {
    /** Forces move a dynamic body. A kinematic one follows its `Transform` and velocity, and nothing stops it. */
    type: oneOf(['dynamic', 'kinematic', 'fixed']),
    /** Units and radians a second, in the world's axes. */
    vx: f32(),
    vy: f32(),
    spin: f32(),
    gravityScale: f32(1),
    damping: amount(),
    spinDamping: amount(),
    lockRotation: bool(),
    /** Sweeps its path against other moving bodies, for bullets. */
    continuous: bool(),
    canSleep: bool(true),
  },
  options,
);

/** Part of the nearest body at or above its entity. Without one, it is fixed scenery. */
export const BodyShape = component(
  'tandem:BodyShape',
  {
    /** `auto` is a polygon with `points`, a box with a `width`, a capsule with a `height`, or else a circle. */
    shape: oneOf(['auto', 'box', 'circle', 'capsule', 'polygon', 'polyline']),
    width: amount(),
    /** A capsule's includes its caps. */
    height: amount(),
    radius: amount(),
    /** A polygon may be concave. A polyline is open unless it ends where it began. */
    points: outline,
    offsetX: f32(),
    offsetY: f32(),
    /** Kilograms a square metre. */
    density: amount(1),
    friction: amount(0.5),
    restitution: amount(),
    /** Reports contacts, and stops nothing. */
    sensor: bool(),
    /** Stops only what comes from above. */
    oneWay: bool(),
    layer: layerField(PHYSICS_LAYERS),
    /** Two shapes meet only if each hits the other's layer. */
    hits: layerFilterField(PHYSICS_LAYERS),
  },
  options,
);

/** Joins two bodies. It can be on an entity of its own, and does nothing while `a` is null. */
export const Joint = component(
  'tandem:Joint',
  {
    type: oneOf(['hinge', 'weld', 'slider', 'rope', 'spring']),
    a: entity(),
    /** Null for the world. The joint ends when a body that it had is gone. */
    b: entity(),
    /** From each body's position, along its axes. */
    anchorAX: f32(),
    anchorAY: f32(),
    anchorBX: f32(),
    anchorBY: f32(),
    /** A slider's direction. */
    axisX: f32(1),
    axisY: f32(),
    /** Limits of a hinge, in radians, or of a slider: where `a` may be as seen from `b`. */
    min: f32(-Infinity),
    max: f32(Infinity),
    ...jointFields,
  },
  { plugin: 'physics' },
);

/** Walks its `BodyShape` through the world, in place of a `RigidBody`. */
export const Character = component(
  'tandem:Character',
  {
    /** Units a second, apart from the ground's own motion. Gravity and obstacles change them. */
    vx: f32(),
    vy: f32(),
    gravityScale: f32(1),
    maxFallSpeed: amount(Infinity),
    /** Radians. Anything steeper is a wall. */
    maxSlope: amount(0.87),
    /** The highest ledge that it walks up and down without jumping. */
    stepHeight: amount(),
    /** How hard it pushes dynamic bodies, in multiples of its own weight. */
    strength: amount(4),
    /** Set it to fall through the one-way shape underfoot. Each step clears it. */
    dropThrough: bool(),

    // What the last step found.
    grounded: bool(),
    ground: entity(),
    groundNormalX: f32(),
    groundNormalY: f32(1),
    /** -1 or 1 if it ran into something on its left or right. */
    wall: i32(),
    ceiling: bool(),
    /** Seconds since it last stood, for a late jump. */
    airTime: f32(),
  },
  { with: [Transform, BodyShape], plugin: 'physics', traits: ['animated'] },
);
