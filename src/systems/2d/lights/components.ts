import { type Tag, component, tag } from '../../../ecs/component';
import { type Field, bool, checked, color, data, f32 } from '../../../ecs/fields';
import type { Points } from '../../../math/point';
import { TAU } from '../../../math/scalar';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { layerIndex } from '../../core/transform/appearance';
import { usageError } from '../../../errors';

// A NaN is let through, so that its entity is left out and the game goes on.
const amount = (initial = 0, infinite = false): Field<number, number, Float32Array> =>
  checked(f32(initial, { infinite }), (value) => !(value < 0), '0 or above');

/** World units that light enters a wall, so that its face is lit. */
export const depthField = amount(24, true);

type LayerNames = readonly string[] | null;
const layerList = checked(
  data<LayerNames>(null),
  (names) => names === null || Array.isArray(names),
  "a list of layers, as in ['world'], or null for all",
);
const layersField: typeof layerList = {
  ...layerList,
  encode(names, world) {
    const stored = layerList.encode(names, world);
    const { layers } = world as World;
    for (const name of names ?? []) {
      if (layers[layerIndex(layers, name)].space === 'world') continue;
      throw usageError(
        `The layer "${name}" is in screen space, which light does not reach. Name only world layers.`,
      );
    }
    return stored;
  },
};

/** Shines all round, or in a cone. It moves, turns and scales with its entity, and fades with its `Visibility`. */
export const Light = component(
  'tandem:Light',
  {
    color: color(),
    /** Multiplies the colour. All light together can make a surface twice as bright as it was painted. */
    intensity: amount(1),
    /** World units at which it has faded to nothing. */
    radius: amount(200),
    /** 0 is even up to the radius, and higher values gather the light in the middle. */
    falloff: amount(2),
    /** Radians: the whole width of a cone, and its middle, from the entity's own x axis. */
    spread: amount(TAU),
    direction: f32(),
    /** The share of a cone's width over which its sides fade. */
    feather: amount(0.3),
    shadows: bool(true),
    /** The radius of the flame or bulb, in world units. A larger one casts softer shadows. */
    softness: amount(8),
    /** World units above the picture. The lower it is, the more a normal map stands out. */
    height: amount(48),
    /** The layers that it shines on, or null for all that are lit. */
    layers: layersField,
  },
  { with: [Transform], plugin: 'lighting' },
);

/** Darkens layers, except where a `Light` falls. Of several that name one layer, the latest spawned counts. */
export const Darkness = component(
  'tandem:Darkness',
  {
    /** The light that is everywhere. Black hides all that no light reaches. */
    ambient: color('#202028'),
    /** The layers that are lit, or null for all in world space. */
    layers: layersField,
  },
  { plugin: 'lighting' },
);

const isPoint = (point: readonly number[]): boolean =>
  Number.isFinite(point?.[0]) && Number.isFinite(point[1]);

/** Stops light. Without a size or points of its own, it has the shape of its entity's `Collider` or `BodyShape`. */
export const ShadowCaster = component(
  'tandem:ShadowCaster',
  {
    /** World units that light enters it, so that its face is lit. Light never comes out at the back. */
    depth: depthField,
    width: amount(),
    height: amount(),
    radius: amount(),
    /** The corners of a polygon, or the two ends of a line. */
    points: checked(
      data<Points | null>(null),
      (points) => points === null || (Array.isArray(points) && points.length > 1 && points.every(isPoint)),
      'two or more pairs of finite numbers, as in [[0, 0], [10, 5]], or null',
    ),
    offsetX: f32(),
    offsetY: f32(),
  },
  { with: [Transform] },
);

/** On a camera, such as a minimap's: it shows everything as it was painted. */
export const IgnoresLight: Tag = tag('tandem:IgnoresLight');
