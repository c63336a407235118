// For game code. Nothing here touches the DOM, so it runs in the worker and in Node alike.
export { type ErrorCode, TandemError } from './errors';

/** Functions that give the same bits in every engine, as those of `Math` do not, and a few helpers. */
export * as math from './math';
export { type Color, packColor, unpackColor } from './math/color';
export type { Point, Vec2 } from './math/point';
export { Random, type Seed } from './math/random';

export {
  type AnyComponent,
  type Component,
  type ComponentOptions,
  type Tag,
  component,
  tag,
} from './ecs/component';
export type { Entity, EntityRef } from './ecs/entity';
export { type Field, bool, checked, color, data, entity, f32, f64, i32, oneOf, string } from './ecs/fields';
export { Child, childOf } from './ecs/hierarchy';
export type { SpawnPart } from './ecs/lifecycle';
export { type QueryTerm, and, not, or } from './ecs/query-terms';
export { type Resource, type ResourceOptions, type Side, resource } from './ecs/resource';
export type { Snapshot } from './ecs/snapshot';

export type { Control, PadAxis, PadButton } from './frame/controls';
export { type EventOptions, type EventType, event } from './frame/event-type';
export type { NetState, NetStatus } from './frame/net';
export { Loaded } from './frame/loaded';

export type { FileTable } from './assets/files/linked-files';
export { type ImageAsset, type ImageOptions, image, pageImage, pixels } from './assets/image';
export { type JsonAsset, type JsonOptions, type StandardSchema, json } from './assets/json';
export { type SoundAsset, sound } from './assets/sound';
export { type AssetOptions, type AssetSource, type LoadContext, fileAsset } from './assets/source';
export { type SvgOptions, svg } from './assets/svg/svg';

export { type AssetRef, type AssetStatus, asset } from './systems/core/assets/assets';
export { LoopingSound } from './systems/core/audio/looping-sound';
export { type VolumeGroup, Volumes } from './systems/core/audio/volumes';
export { Camera } from './systems/core/camera/camera';
export { Static } from './systems/2d/static/static';
export { ForCamera } from './systems/core/camera/for-camera';
export { ClipRect } from './systems/core/extraction/clip';
export type { AxisBinding, Binding } from './systems/core/input/actions';
export { Bindings } from './systems/core/input/bindings';
export type { Device, Pointer } from './systems/core/input/state';
export type { Load } from './systems/core/load';
export {
  type Command,
  type PlayerOptions,
  type PlayerValue,
  command,
  playerValue,
} from './systems/core/players/declarations';
export { type Player, type PlayerInput, PlayerJoined, PlayerLeft } from './systems/core/players/player';
export { reportResult } from './systems/core/players/results';
export { type Plugin, type System, onAdded, onRemoved } from './systems/core/plugin';
export { Circle } from './systems/2d/quads/circle';
export { Line } from './systems/2d/quads/line';
export { Polygon } from './systems/2d/quads/polygon';
export { Rectangle } from './systems/2d/quads/rectangle';
export { Sprite } from './systems/2d/quads/sprite';
export { forgetPast, holdToRewind } from './systems/core/time/hold-to-rewind';
export { Lifetime } from './systems/core/time/lifetime';
export {
  type ReviewOptions,
  type RewindOptions,
  TravelRequest,
  review,
  rewind,
} from './systems/core/time/travel';
export { every } from './systems/core/time/timers';
export { Layer, type LayerOptions, SortGroup, Visibility } from './systems/core/transform/appearance';
export { type Pose, Transform } from './systems/core/transform/transform';
export { worldPose } from './systems/core/transform/world-pose';
export { Velocity } from './systems/core/transform/velocity';
export type { World } from './systems/core/world';

export * from './systems/2d/collision';
export * from './systems/text';

export { type Game, defineGame } from './simulation/game';
export type { LocalPlayer } from './simulation/local/local-player';
export type { LocalWorld } from './simulation/local/local-world';
export type { LocalOptions, LocalPlayerOptions, LocalSystem } from './simulation/local/options';
export { PlayerBindings } from './simulation/local/player-bindings';
export type { SaveData, SaveOptions } from './simulation/saves/migrate';
