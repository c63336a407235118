import type { Entity } from '../../../ecs/entity';
import { Camera } from '../../core/camera/camera';
import { meshes } from '../meshes/plugin';
import { type Plugin, onAdded } from '../../core/plugin';
import type { World } from '../../core/world';
import { FirstPersonCamera, placeEyes, steerFirstPersons } from './first-person';
import { FollowCamera, followCameras } from './follow';
import { FlyCamera, flyCameras } from './fly';
import { Gestures, takesInput, trackDrags } from './gestures';
import { OrbitCamera, orbitCameras } from './orbit';

const actions = {
  moveRight: { negative: ['KeyA'], positive: ['KeyD'], gamepad: 'LeftX' },
  moveForward: { negative: ['KeyS'], positive: ['KeyW'], gamepad: 'LeftY' },
  moveUp: { negative: ['KeyQ', 'PadLeftBumper'], positive: ['KeyE', 'PadRightBumper'] },
  lookRight: { negative: ['ArrowLeft'], positive: ['ArrowRight'], gamepad: 'RightX' },
  lookUp: { negative: ['ArrowDown'], positive: ['ArrowUp'], gamepad: 'RightY' },
  zoomIn: { negative: ['Minus', 'PadLeftTrigger'], positive: ['Equal', 'PadRightTrigger'] },
  sprint: ['ShiftLeft', 'ShiftRight', 'PadLeftStick'],
  jump: ['Space', 'PadA'],
  pan: ['MouseRight', 'MouseMiddle', 'ShiftLeft', 'ShiftRight'],
} as const satisfies Plugin['actions'];

/** The actions that `cameraControls` brings. */
export type CameraAction = keyof typeof actions;

/** Runs the camera controllers. A game rebinds one of their actions by declaring its own of that name. */
export function cameraControls(): Plugin {
  return {
    name: 'cameraControls',
    side: 'local',
    plugins: [meshes()],
    actions,
    hooks: [FlyCamera, FirstPersonCamera, OrbitCamera, FollowCamera].map((controller) =>
      onAdded(controller, preferPerspective),
    ),
    systems: [
      { name: 'trackDrags', run: trackDrags, stage: 'input' },
      { name: 'askForPointerLock', run: askForPointerLock, stage: 'late', atStart: true },
      { name: 'flyCameras', run: flyCameras, stage: 'update' },
      { name: 'steerFirstPersons', run: steerFirstPersons, stage: 'update' },
      { name: 'placeEyes', run: placeEyes, stage: 'late', atStart: true },
      { name: 'followCameras', run: followCameras, stage: 'late', atStart: true },
      { name: 'orbitCameras', run: orbitCameras, stage: 'late', atStart: true },
    ],
  };
}

/** Writes only when the wish changes, so that a game can free the pointer for a menu. */
function askForPointerLock(world: World): void {
  const gestures = world.resource(Gestures);
  const asks = [FlyCamera, FirstPersonCamera].some((controller) => {
    const { locksPointer, enabled } = world.columns(controller as typeof FlyCamera);
    return world.query(controller).some((e) => locksPointer[e] && takesInput(world, e, enabled));
  });
  if (asks !== gestures.asksForLock) world.input.wantsPointerLock = gestures.asksForLock = asks;
}

/** A `Camera`'s own default, one unit to a pixel, suits no 3D scene. One with a size or a zoom is left alone. */
function preferPerspective(world: World, entity: Entity): void {
  const { width, height, zoom } = world.get(entity, Camera);
  if (!width && !height && zoom === 1) world.set(entity, Camera, { projection: 'perspective' });
}
