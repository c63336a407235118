import coreURL from '@ffmpeg/core?url';
import wasmURL from '@ffmpeg/core/wasm?url';
import {
  type RecentVideo,
  type Recorder,
  type Video,
  keepRecent,
  record,
  renderVideo,
} from 'tandem-engine/capture';
import { download } from 'tandem-engine/page';
import { notify } from './notice.page';
import type { PongApp } from './offer.page';

/** For GIFs, and for AAC sound where the browser has none. */
const ffmpeg = { coreURL, wasmURL };
const RECENT_SECONDS = 15;
/** The rolling buffer runs all the time, so it is kept small. */
const RECENT_PIXELS = 854 * 480;
const RALLY_SIDE = 1280;
const AFTERMATH_TICKS = 60;

export class Studio {
  private recorder: Promise<Recorder> | undefined;
  private recent: Promise<RecentVideo> | undefined;
  private stopping = false;
  private rendering = false;
  private savingClip = false;

  constructor(private readonly app: PongApp) {
    // A video in the making is only in memory.
    addEventListener('beforeunload', (event) => {
      if (this.recorder || this.rendering || this.savingClip) event.preventDefault();
    });
  }

  async toggleRecording(): Promise<void> {
    if (this.recorder) {
      // A failure to begin has been told already.
      const recorder = await this.recorder.catch(() => undefined);
      this.stopping = !!recorder;
      return void recorder?.stop();
    }
    const marker = document.querySelector<HTMLElement>('#recording')!;
    let timer: ReturnType<typeof setInterval> | undefined;
    try {
      const recorder = await (this.recorder = record(this.app, { ffmpeg, onError() {} }));
      const show = (): void => {
        const time = new Date(recorder.seconds * 1000).toISOString().slice(14, 19);
        Object.assign(marker, { hidden: false, textContent: this.stopping ? 'SAVING…' : `● REC ${time}` });
      };
      show();
      timer = setInterval(show, 250);
      save(await recorder.ended, 'pong');
    } finally {
      clearInterval(timer);
      marker.hidden = true;
      this.stopping = false;
      this.recorder = undefined;
    }
  }

  keepRecent(): void {
    if (this.recent) return;
    const { width, height } = this.app.canvas;
    const scale = Math.min(1, Math.sqrt(RECENT_PIXELS / (width * height)));
    const when = (): boolean => this.app.view.screen === 'playing' && !this.app.reviewing;
    const options = { seconds: RECENT_SECONDS, width: Math.round(width * scale), when, onError() {} };
    // Nobody has asked for a video yet, so a failure waits until somebody does.
    (this.recent = keepRecent(this.app, options)).catch(() => {});
  }

  async saveRecent(): Promise<void> {
    if (!this.recent) return notify(`START A MATCH, AND C SAVES ITS LAST ${RECENT_SECONDS} SECONDS`);
    if (this.savingClip) return;
    this.savingClip = true;
    notify('SAVING…');
    try {
      const video = await (await this.recent).save({ ffmpeg });
      if (video.error) this.recent = undefined;
      save(video, 'pong-clip');
    } finally {
      this.savingClip = false;
    }
  }

  async renderRally(format: 'mp4' | 'gif'): Promise<void> {
    if (this.rendering) return;
    const { app } = this;
    const panel = document.querySelector<HTMLElement>('#rendering')!;
    const [bar, label, button] = panel.children as unknown as [HTMLProgressElement, HTMLElement, HTMLElement];
    const cancel = new AbortController();
    button.onclick = () => cancel.abort();
    bar.removeAttribute('value');
    label.textContent = '';
    const side = app.canvas.width > app.canvas.height ? 'width' : 'height';
    const { from, to, pauses } = app.view.lastRally;
    this.rendering = true;
    panel.hidden = false;
    try {
      const video = await renderVideo(app, {
        ...{ format, ffmpeg, signal: cancel.signal },
        start: Math.max(from, app.range.start),
        // A second more, to see the point scored.
        end: Math.min(to + AFTERMATH_TICKS, app.range.end),
        skip: pauses,
        ...(format === 'mp4' && { [side]: Math.min(app.canvas[side], RALLY_SIDE) }),
        onProgress({ fraction, secondsLeft }) {
          bar.value = fraction;
          label.textContent = secondsLeft === undefined ? '' : `${Math.ceil(secondsLeft)} S LEFT`;
        },
      });
      save(video, 'pong-rally');
    } finally {
      this.rendering = false;
      panel.hidden = true;
    }
  }
}

function save(video: Video, name: string): void {
  download(video, name);
  notify(video.error?.message ?? `SAVED ${video.seconds.toFixed(1)} SECONDS`);
}
