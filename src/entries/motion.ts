// For game code.
export { CameraRig } from '../systems/motion/camera-rig';
export { type Easing, ease } from '../systems/motion/easing';
export { type MotionOptions, motion } from '../systems/motion/plugin';
export {
  type AnimateOptions,
  animate,
  cancelSequence,
  isSequenceRunning,
  sequencesOf,
  skipSequence,
} from '../systems/motion/sequences';
export { type ShakeOptions, shake } from '../systems/motion/shake';
export {
  type Step,
  type StepOptions,
  type TweenOptions,
  parallel,
  repeat,
  thenDespawn,
  thenEmit,
  thenSet,
  tweenBy,
  tweenTo,
  unlessSkipped,
  wait,
} from '../systems/motion/steps';
export {
  type SequenceCondition,
  type WaitForOptions,
  type WaitOptions,
  type WaitUntilOptions,
  waitFor,
  waitUntil,
} from '../systems/motion/waits';
