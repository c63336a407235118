// For game code. The page fetches what it needs for this by itself.
export { type AudioFile, type AudioFileOptions, audioFile } from '../assets/audio/audio-file';
export { duck, groupEffects, setLowPass } from '../systems/audio/groups';
export {
  type SoundOptions,
  crossfade,
  fadeSound,
  isPlaying,
  playMusic,
  startSound,
  stopMusic,
  stopSound,
} from '../systems/audio/handles';
export { type AudioOptions, type DuckingRule, audio } from '../systems/audio/plugin';
export { Sound, SoundEnded, soundDuration } from '../systems/audio/sound';
