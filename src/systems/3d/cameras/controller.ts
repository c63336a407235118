import type { ComponentOptions } from '../../../ecs/component';
import { radians } from '../../../math/scalar';
import { Camera } from '../../core/camera/camera';
import { Orientation } from '../space/orientation';

/** Short of straight up, where left and right lose their meaning. */
export const MAX_PITCH = radians(89);

export const CONTROLLER: ComponentOptions = { with: [Camera, Orientation], plugin: 'cameraControls' };
