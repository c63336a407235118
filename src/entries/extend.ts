// For plugins' code in the game. The engine's own features use nothing else of its kernel, and the linter holds them to that.
export { type ComponentInit, type Trait, hasTrait } from '../ecs/component';
export { borrowColumns, peekColumns } from '../ecs/borrow';
export { NO_ENTITY } from '../ecs/entity';
export { type EventMark } from '../ecs/event-queues';
export { type ExternalState, type StateHandlers } from '../ecs/external-state';
export { type FieldColumn, numericField } from '../ecs/fields';
export { type EventScope } from '../ecs/inboxes';
export { TableWatch } from '../ecs/table-watch';
export { copyData, hashData, isEqualData } from '../ecs/plain-data';
export { type SystemOptions } from '../ecs/schedule';
export {
  type Columns,
  type Definition,
  type FieldsOf,
  type Inputs,
  type Schema,
  type Values,
  displayName,
} from '../ecs/schema';
export { Table } from '../ecs/table';
export { type ComponentView, type EntityView, type HierarchyView, type TableView } from '../ecs/views';
export { EcsWorld, eventName } from '../ecs/world';
export { checkOptions, choose, describe, messageOf, unknownName, usageError } from '../errors';
export {
  type CameraPose,
  type Fit,
  type Lens,
  backingSize,
  canvasToPixel,
  createMatrix,
  fitLens,
  pixelToClip,
  projectToCanvas,
  projectionMatrix,
  screenProjection,
  transformPoint,
  viewMatrix,
  viewProjection,
} from '../frame/camera';
export { type PayloadArgument } from '../frame/event-type';
export { type CameraView, type Picture, type Span } from '../frame/frame';
export { HALF_ONE, positiveHalf } from '../frame/half-float';
export { type Insets, type PointerKind, type Viewport } from '../frame/input';
export { type Ducking, type Glide, type GroupMix, type Sampling, type Size } from '../frame/media';
export { SOUND_SLACK, placeInLoop } from '../frame/playhead';
export { MediaIds } from '../frame/media-ids';
export { type PageHalf } from '../frame/page-half';
/** The layout of a quad's record. */
export * as Quad from '../frame/quads';
export { FLAG_JOINED, type QuadSpan } from '../frame/quads';
export { type SaveRequest } from '../frame/save-request';
export { MAX_SEGMENT_ROWS, WORDS_PER_ROW } from '../frame/segments';
export { type ShaderUse } from '../frame/shader-use';
export { withAdvice } from '../systems/core/advice';
export { Assets } from '../systems/core/assets/assets';
export { type EntitySound, loopPlacing, soundSlot } from '../systems/core/audio/looping-sound';
export { VOLUME_GROUPS } from '../systems/core/audio/volumes';
export {
  type ActiveCamera,
  type Sight,
  activeCameras,
  drawsLayer,
  presentPose,
  sightAt,
} from '../systems/core/camera/camera';
export { cameraFor, soleCamera } from '../systems/core/camera/for-camera';
export { clipReach } from '../systems/core/extraction/clip';
export { DrawItems } from '../systems/core/extraction/draw-items';
export { DrawOrder } from '../systems/core/extraction/draw-order';
export { Extraction } from '../systems/core/extraction/extraction';
export { Frustum } from '../systems/core/extraction/frustum';
export { RadixSorter, roomFor } from '../systems/core/extraction/radix-sort';
export { RecordStream } from '../systems/core/extraction/record-stream';
export {
  type CullingView,
  type Drawable,
  type Drawer,
  type DrawnBox,
  type Extractor,
  type ExtractorType,
  type Order,
  type Retainer,
  type RenderScene,
  type Shading,
  drawable,
  drawablesInUse,
  findDrawable,
  withRetainer,
} from '../systems/core/extraction/scene';
export { type Rotations, SceneGraph, type Subset, ownOpacity } from '../systems/core/extraction/scene-graph';
export { compareDrawOrder, placingIn } from '../systems/core/extraction/sort-keys';
export { holdForSave, leaveOutNames } from '../systems/core/held-states';
export { controlsOf } from '../systems/core/input/actions';
export { inputClaims } from '../systems/core/input/claims';
export { type Input } from '../systems/core/input/input';
export { followFile, holdsValues } from '../systems/core/merge';
export { ownerSlot, spawnFor } from '../systems/core/ownership';
export { pairUp } from '../systems/core/pairing';
export { Persistent } from '../systems/core/persistent';
export { externalState } from '../systems/core/plugin';
export { QuadRecords } from '../systems/core/quads/quad-records';
export {
  BLEND_FLAGS,
  QuadWriter,
  RANK,
  UNCHANGED_SIZE,
  blendField,
  fade,
  formOf,
  isWholeTexel,
  packAngles,
  packFlash,
  quadExtractor,
} from '../systems/core/quads/quad-writer';
export { ShapeWriter, paintFields } from '../systems/core/quads/shape-writer';
export { TIME_TOLERANCE } from '../systems/core/time/timers';
export { isShown, isWithin, layerOf, nearest } from '../systems/core/transform/ancestors';
export { DEFAULT_LAYER, Floating, layerIndex } from '../systems/core/transform/appearance';
export { HierarchyWalk } from '../systems/core/transform/hierarchy-walk';
export { PoseResolver } from '../systems/core/transform/pose-resolver';
export {
  POSE_KEYS,
  type PoseColumns,
  applyParent,
  copyPose,
  createPose,
  readPose,
  writePose,
} from '../systems/core/transform/transform';
export { spatialSlot } from '../systems/core/transform/world-pose';
