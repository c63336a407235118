// The page loads this with a game's first stream, or when the game has the audio plugin.
import type { GroupMix } from '../../frame/media';
import { FILTER_Q, type GroupLevels, levelsOf, timeConstant } from './group-levels';
import { Stream, type StreamedFile, checkStream, streamedFile } from './stream';
import type { Order, Source, Voice } from './voice';

/** How many streams can begin in WebKit between one key press or tap and the next. */
const SPARE_ELEMENTS = 8;

/** The effects of one group. */
interface Strip {
  readonly params: readonly AudioParam[];
  levels: GroupLevels;
}

/** Plays streams, and filters and ducks groups. */
export class Desk {
  private readonly strips = new Map<string, Strip>();
  private readonly files = new Map<number, StreamedFile>();
  private readonly streams = new Set<Stream>();
  /** WebKit plays only an element that was loaded or played during a gesture, so some are kept for later music. */
  private readonly spares: HTMLAudioElement[] = [];

  constructor(
    private readonly master: AudioNode,
    signal: AbortSignal,
  ) {
    const stopAll = (): void => this.streams.forEach((stream) => stream.stop(0));
    // An element plays on by itself, even while its context is suspended.
    master.context.addEventListener('statechange', () => this.streams.forEach((s) => s.sync()), { signal });
    signal.addEventListener('abort', stopAll, { once: true });
  }

  async addStream(media: number, source: Uint8Array | string): Promise<void> {
    const file = streamedFile(source);
    await checkStream(file);
    this.files.set(media, file);
  }

  fileOf(media: number): StreamedFile | undefined {
    return this.files.get(media);
  }

  release(media: number): void {
    this.files.delete(media);
  }

  open(order: Order): Source | undefined {
    const file = this.files.get(order.media);
    return file
      ? new Stream(this.master.context as AudioContext, file, this.spares.pop(), order, this.streams)
      : undefined;
  }

  /** For a gesture, outside which some browsers refuse to start an element. */
  wake(): void {
    for (const stream of this.streams) stream.sync(true);
    // The game also wakes its sound when it resumes, and a key such as Escape is no gesture.
    if (navigator.userActivation?.isActive === false) return;
    while (this.spares.length < SPARE_ELEMENTS) {
      const element = new Audio();
      element.load();
      this.spares.push(element);
    }
  }

  /** Runs for every frame. */
  update(mix: GroupMix | undefined, buses: ReadonlyMap<string, AudioNode>, voices: readonly Voice[]): void {
    for (const stream of this.streams) stream.keepInLoop();
    if (!mix && !this.strips.size) return;
    const { currentTime, sampleRate } = this.master.context;
    const heard = new Set(
      voices.flatMap(({ ended, order }) => (!ended && order.volume > 0 ? order.group : [])),
    );
    for (const [group, bus] of buses) {
      const levels = levelsOf(mix, group, heard, sampleRate);
      if (!this.strips.has(group)) this.strips.set(group, this.insertStrip(bus, levels));
      const strip = this.strips.get(group)!;
      levels.forEach(([to, seconds], i) => {
        if (to !== strip.levels[i][0])
          strip.params[i].setTargetAtTime(to, currentTime, timeConstant(seconds));
      });
      strip.levels = levels;
    }
  }

  private insertStrip(bus: AudioNode, levels: GroupLevels): Strip {
    const { context } = bus;
    const [[detune], ...volumes] = levels;
    // At the highest frequency it changes nothing. Web Audio takes a low-pass filter's quality in decibels.
    const settings = { frequency: context.sampleRate / 2, detune, Q: 20 * Math.log10(FILTER_Q) };
    const filter = new BiquadFilterNode(context, settings);
    const [own, ducked] = volumes.map(([gain]) => new GainNode(context, { gain }));
    bus.disconnect();
    bus.connect(filter).connect(own).connect(ducked).connect(this.master);
    return { params: [filter.detune, own.gain, ducked.gain], levels };
  }
}
