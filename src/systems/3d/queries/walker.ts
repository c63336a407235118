import { type Tag, component, tag } from '../../../ecs/component';
import { bool, entity, f32 } from '../../../ecs/fields';
import { radians } from '../../../math/scalar';
import { Transform } from '../../core/transform/transform';

/** An upright capsule that walks on meshes. Its entity's place is at its feet; the defaults suit metres. */
export const Walker = component(
  'tandem:Walker',
  {
    radius: f32(0.3),
    height: f32(1.8),
    /** The highest ledge that it walks up, or down without falling. */
    stepHeight: f32(0.35),
    /** Radians. The default lets a ramp of 45° pass. */
    maxSlope: f32(radians(46)),
    /** Twice the Earth's, under which a jump feels floaty. */
    gravity: f32(20),
    maxFallSpeed: f32(55, { infinite: true }),
    jumpHeight: f32(1),

    /** The velocity that it tries to keep, along the world's axes. */
    vx: f32(),
    vz: f32(),
    /** Makes it jump in this tick if it is on the ground, and is then cleared. */
    jump: bool(),
    /** Upwards. Set it to launch the walker. */
    vy: f32(),

    /** The rest is for reading. */
    grounded: bool(),
    /** The mesh that it stands on. */
    ground: entity(),
    /** How far above its feet it touches the ground, as it does on a slope or an edge. */
    footing: f32(),
    /** The height that it gained in this tick by walking. */
    climbed: f32(),
  },
  { with: [Transform], plugin: 'walking', traits: ['animated', 'walks'] },
);

/** Lets walkers and follow cameras through an entity's mesh and those of its descendants. */
export const Passable: Tag = tag('tandem:Passable');
