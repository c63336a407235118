import { component } from '../../../ecs/component';
import { bool, color, f32, oneOf } from '../../../ecs/fields';
import { TONE_CURVES } from '../../../frame/features/meshes';
import { asset } from '../../core/assets/assets';
import { Transform } from '../../core/transform/transform';

const plugin = 'meshes';
const placed = { with: [Transform], plugin };

/** An intensity of 1 makes a white matt surface that faces the light look white. */
const glow = { color: color(), intensity: f32(1) };

/** At distance d, the light is divided by constant + linear × d + quadratic × d². */
const falloff = {
  constant: f32(1),
  linear: f32(),
  quadratic: f32(1),
  /** Where it has faded out altogether, or 0 for nowhere. */
  range: f32(),
};

/** Lights everything evenly. Several add up. */
export const AmbientLight = component('tandem:AmbientLight', glow, { plugin });

/** Parallel light along its entity's -z, like the sun's. */
export const DirectionalLight = component(
  'tandem:DirectionalLight',
  {
    ...glow,
    shadows: bool(),
    /** How far from the camera shadows reach, or 0 to cover every mesh. Nearer is sharper. */
    shadowDistance: f32(),
  },
  placed,
);

/** Shines in all directions from its entity's position. */
export const PointLight = component('tandem:PointLight', { ...glow, ...falloff, shadows: bool() }, placed);

/** A cone along its entity's -z. The angles count from its axis, and the light fades between them. */
export const SpotLight = component(
  'tandem:SpotLight',
  { ...glow, ...falloff, innerAngle: f32(0.4), outerAngle: f32(0.55), shadows: bool() },
  placed,
);

/** A glowing rectangle that faces its entity's -z. At an intensity of 1 it is as bright as a white sky. */
export const AreaLight = component('tandem:AreaLight', { ...glow, width: f32(1), height: f32(1) }, placed);

/** Light from all around, and the sky that it comes from. A world without one has the default light and no sky. */
export const Environment = component(
  'tandem:Environment',
  {
    sky: color('#86a9dc'),
    horizon: color('#c9d1d9'),
    ground: color('#6b665f'),
    /** An equirectangular `image` or `hdrImage` to use in place of those colours, with -z in its middle. */
    panorama: asset('image'),
    /** Of its light; the sky's own picture does not change. */
    intensity: f32(0.8),
    showSky: bool(true),
    /** Turns the panorama and its light about y, in radians, as a yaw does. */
    rotation: f32(),
    /** Blurs the sky's own picture, from 0 to 1. Its light does not change. */
    blur: f32(),
  },
  { plugin },
);

/** Fades meshes to a colour between two distances from the camera. */
export const Fog = component(
  'tandem:Fog',
  { color: color('#c9d1d9'), near: f32(10), far: f32(100) },
  { plugin },
);

/** How light that is brighter than white is brought into range. `neutral` leaves all but the brightest as it is. */
export const ToneMapping = component(
  'tandem:ToneMapping',
  { curve: oneOf(TONE_CURVES), exposure: f32(1) },
  { plugin },
);

/** Shadow maps of 512, 1024 or 2048 texels a side. */
export const Shadows = component(
  'tandem:Shadows',
  { quality: oneOf(['low', 'medium', 'high'], 'medium') },
  { plugin },
);
