import { vec3 } from 'gl-matrix';
import { type Tag, component, tag } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { f32 } from '../../../ecs/fields';
import { checkOptions, describe, usageError } from '../../../errors';
import { type Vec3, X_AXIS } from '../../../math/rotation';
import { clamp } from '../../../math/scalar';
import type { AssetRef } from '../../core/assets/assets';
import { activeCameras } from '../../core/camera/camera';
import type { Plugin } from '../../core/plugin';
import { worldPosition } from '../space/aiming';
import { type Placement, createPlacement, worldPlacement } from '../space/placement';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { loopPlacing } from '../../core/audio/looping-sound';
import type { VolumeGroup } from '../../core/audio/volumes';

/** How far a sound carries. */
export interface SoundReach {
  /** It has its full volume within this distance, and half at twice that. */
  readonly near: number;
  /** It has faded out altogether at this one. */
  readonly far: number;
}

const DEFAULT_REACH: SoundReach = { near: 2, far: 60 };

/** Makes an entity's `LoopingSound` come from where it is, and sets the reach of `playSoundAt` on it. */
export const PlacedSound = component(
  'tandem:PlacedSound',
  { near: f32(DEFAULT_REACH.near), far: f32(DEFAULT_REACH.far) },
  { with: [Transform], plugin: 'placedSounds' },
);

/** Hears placed sounds instead of the first camera. Its x axis points to its right ear. */
export const Listener: Tag = tag('tandem:Listener', { with: [Transform] });

/** Lets loops follow their entities. */
export function placedSounds(): Plugin {
  return {
    name: 'placedSounds',
    side: 'both',
    setup(world) {
      world.local(loopPlacing).begin = () => {
        const ears = findEars(world);
        return (e) =>
          world.has(e, PlacedSound)
            ? hear(ears, worldPosition(world, e), world.get(e, PlacedSound))
            : undefined;
      };
    },
  };
}

/** How a sound that has a place in the world is played. */
export interface PlacedSoundOptions extends Partial<SoundReach> {
  readonly volume?: number;
  readonly pitch?: number;
  readonly group?: VolumeGroup;
}

/** Plays a sound once, with the volume and pan that an entity's place, or a point, has at this moment. */
export function playSoundAt(
  world: World,
  source: Entity | Readonly<Vec3>,
  sound: AssetRef<'sound'>,
  options: PlacedSoundOptions = {},
): void {
  checkOptions('playSoundAt', options, ['volume', 'pitch', 'near', 'far', 'group']);
  const isEntity = typeof source === 'number';
  if (!isEntity && !(source?.length === 3 && source.every(Number.isFinite))) {
    throw usageError(
      `playSoundAt() got ${describe(source)} as its place. Give an entity, or a finite [x, y, z].`,
    );
  }
  const reach = isEntity && world.has(source, PlacedSound) ? world.get(source, PlacedSound) : DEFAULT_REACH;
  const { volume = 1, pitch, near = reach.near, far = reach.far } = options;
  const { gain, pan } = hear(findEars(world), isEntity ? worldPosition(world, source) : source, {
    near,
    far,
  });
  // A misspelt name is an error even while nobody is near enough to hear it.
  world.assets.code(sound, 'sound');
  if (gain) world.playSound(sound, { volume: volume * gain, pitch, pan, group: options.group });
}

function findEars(world: World): Placement {
  const listener = world.query(Listener)[0] ?? activeCameras(world)[0].entity;
  return listener ? worldPlacement(world, listener) : createPlacement();
}

function hear(
  ears: Placement,
  place: Readonly<Vec3>,
  { near, far }: SoundReach,
): { gain: number; pan: number } {
  if (!(Number.isFinite(near) && far > -Infinity)) return { gain: 0, pan: 0 };
  if (!(near > 0 && far > near)) {
    throw usageError(`A placed sound has near ${near} and far ${far}. Give distances with 0 < near < far.`);
  }
  const offset = vec3.subtract([0, 0, 0], place, ears.position);
  // Within `near`, the pan also eases to the middle, so a sound does not flip sides as the listener passes.
  const distance = Math.max(vec3.length(offset), near);
  if (!(distance < far)) return { gain: 0, pan: 0 };
  const spent = (distance - near) / (far - near);
  const side = vec3.dot(offset, vec3.transformQuat([0, 0, 0], X_AXIS, ears.rotation));
  return { gain: (near / distance) * (1 - spent * spent), pan: clamp(side / distance, -1, 1) };
}
