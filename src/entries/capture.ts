export type {
  EncodingOptions,
  FfmpegCore,
  SizeOptions,
  Video,
  VideoFormat,
  VideoOptions,
} from '../capture/options';
export {
  type KeepOptions,
  type RecentVideo,
  type RecordOptions,
  type Recorder,
  keepRecent,
  record,
} from '../capture/record';
export { type RenderError, type RenderOptions, type RenderProgress, renderVideo } from '../capture/render';
export { screenshot } from '../capture/screenshot';
