import coreURL from '@ffmpeg/core?url';
import wasmURL from '@ffmpeg/core/wasm?url';
import { renderVideo } from 'tandem-engine/capture';
import type { App } from 'tandem-engine/page';

export const renderGif = (app: App) =>
  renderVideo(app, { format: 'gif', fps: 20, ffmpeg: { coreURL, wasmURL } });
