import { component } from '../../../ecs/component';
import { bool, checked, data, entity, f32, oneOf } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { Vec3 } from '../../../math/rotation';
import { type LayerScheme, layerField, layerFilterField } from '../../physics/layer-scheme';
import { Transform } from '../../core/transform/transform';
import { amount, pull, jointFields } from '../../physics/fields';
import { Orientation } from '../space/orientation';
import { isHeightGrid } from './height-field';

const plugin = 'physics3D';

export const LAYERS: LayerScheme = {
  kind: '3D physics',
  plugin,
  limit: 16,
  settings: () => ({ layers: ['default'] }),
};

const isPoint = (point: Vec3): boolean => point?.length === 3 && point.every(Number.isFinite);

/** Metres a second squared. */
export const Gravity3D = resource('tandem:Gravity3D', { x: pull, y: pull, z: pull });

/** Moves its own `BodyShape3D` and those of its descendants as one. */
export const RigidBody3D = component(
  'tandem:RigidBody3D',
  {
    /** Forces move a dynamic body. A kinematic one follows its pose and velocity, and nothing stops it. */
    type: oneOf(['dynamic', 'kinematic', 'fixed']),
    /** Metres a second, along the world's axes. */
    vx: f32(),
    vy: f32(),
    vz: f32(),
    /** Radians a second, anticlockwise about the world's axes. */
    spinX: f32(),
    spinY: f32(),
    spinZ: f32(),
    gravityScale: f32(1),
    damping: amount(),
    spinDamping: amount(),
    lockRotation: bool(),
    /** Sweeps its path against other moving bodies, for bullets. */
    continuous: bool(),
    canSleep: bool(true),
  },
  { with: [Transform, Orientation], plugin },
);

/** Part of the nearest body at or above its entity. Without one, it is fixed scenery. */
export const BodyShape3D = component(
  'tandem:BodyShape3D',
  {
    /** `auto` goes by the sizes that are given. Without any, a shape is fitted to the meshes on and under its entity. */
    shape: oneOf(['auto', 'box', 'sphere', 'capsule', 'cylinder', 'hull', 'mesh', 'heightField']),
    width: amount(),
    /** A capsule's includes its caps. */
    height: amount(),
    depth: amount(),
    radius: amount(),
    /** A hull is the smallest convex solid around these. */
    points: checked(
      data<Vec3[]>([]),
      (points) => Array.isArray(points) && points.every(isPoint),
      'triples of finite numbers, as in [[0, 0, 0], [1, 0, 2]]',
    ),
    /** A height field's rows from -z to +z, each from -x to +x. */
    heights: checked(
      data<number[][]>([]),
      (rows) => rows?.length === 0 || isHeightGrid(rows),
      'two or more rows of finite numbers, all as long and at least two, as in [[0, 1], [0, 2]]',
    ),
    offsetX: f32(),
    offsetY: f32(),
    offsetZ: f32(),
    /** Kilograms a cubic metre. */
    density: amount(1),
    friction: amount(0.5),
    restitution: amount(),
    /** Reports contacts, and stops nothing. */
    sensor: bool(),
    layer: layerField(LAYERS),
    /** Two shapes meet only if each hits the other's layer. */
    hits: layerFilterField(LAYERS),
  },
  { with: [Transform], plugin },
);

/** Joins two bodies. It can be on an entity of its own, and does nothing while `a` is null. */
export const Joint3D = component(
  'tandem:Joint3D',
  {
    type: oneOf(['hinge', 'ball', 'weld', 'slider', 'rope', 'spring']),
    a: entity(),
    /** Null for the world. The joint ends when a body that it had is gone. */
    b: entity(),
    /** Metres from each body's position, along its axes. */
    anchorAX: f32(),
    anchorAY: f32(),
    anchorAZ: f32(),
    anchorBX: f32(),
    anchorBY: f32(),
    anchorBZ: f32(),
    /** What a hinge turns about and a slider moves along, in the axes of `a`. */
    axisX: f32(),
    axisY: f32(1),
    axisZ: f32(),
    /** Limits of a hinge, in radians from where it was made, or of a slider, in metres between the anchors. */
    min: f32(-Infinity),
    max: f32(Infinity),
    ...jointFields,
  },
  { plugin },
);

/**
 * An upright capsule that walks among bodies, with its feet at its entity's place. Its `BodyShape3D` gives its
 * `radius` and `height`, by default 0.3 and 1.8.
 */
export const Character3D = component(
  'tandem:Character3D',
  {
    /** The velocity that it tries to keep, in metres a second, apart from the ground's own motion. */
    vx: f32(),
    vz: f32(),
    /** Upwards. Set it to jump. Gravity, floors and ceilings change it. */
    vy: f32(),
    gravityScale: f32(1),
    maxFallSpeed: amount(55, true),
    /** Radians. Anything steeper is a wall. */
    maxSlope: amount(0.87),
    /** The highest ledge that it walks up and down without jumping. */
    stepHeight: amount(0.35),
    /** How hard it pushes dynamic bodies, in multiples of its own weight on Earth. */
    strength: amount(4),

    // What the last step found.
    grounded: bool(),
    ground: entity(),
    groundNormalX: f32(),
    groundNormalY: f32(1),
    groundNormalZ: f32(),
    /** How far above its feet it touches the ground, as it does on a slope or an edge. */
    footing: f32(),
    /** Whether something beside it held it back. */
    wall: bool(),
    ceiling: bool(),
    /** Seconds since it last stood, for a late jump. */
    airTime: f32(),
  },
  { with: [Transform, BodyShape3D], plugin, traits: ['animated', 'walks'] },
);
