import type { LoopState, SoundSettings } from '../../frame/media';
import { startOf } from '../../frame/playhead';
import { clamp } from '../../math/scalar';

/** Seconds for a change of level to settle; a sudden one clicks. */
export const SMOOTHING = 0.01;

/** What to play, and how. */
export type Order = Omit<LoopState, 'sound' | 'key' | 'paused'>;

/** Where a voice's samples come from. It has begun to play. */
export interface Source {
  readonly node: AudioNode;
  /** Seconds into the file, if it keeps its own time. */
  readonly seconds?: number;
  onended?(): void;
  setPitch(pitch: number): void;
  /** At a time of the context. */
  stop(when: number): void;
}

export function bufferSource(context: BaseAudioContext, buffer: AudioBuffer, order: Order): Source {
  const [loopStart, loopEnd] = order.points ?? [];
  const settings = { buffer, loop: !order.once, loopStart, loopEnd, playbackRate: playable(order).pitch };
  const node = new AudioBufferSourceNode(context, settings);
  const source: Source = {
    node,
    setPitch: (pitch) => node.playbackRate.setTargetAtTime(pitch, context.currentTime, SMOOTHING),
    stop: (when) => node.stop(when),
  };
  node.onended = () => source.onended?.();
  node.start(0, startOf(order));
  return source;
}

/** One sound that is playing. */
export class Voice {
  ended = false;
  onEnded?: () => void;
  private readonly gain: GainNode;
  private readonly panner: StereoPannerNode;
  /** It was `reached` seconds into its sound at the context's time `since`. */
  private reached: number;
  private since: number;

  constructor(
    private readonly source: Source,
    public order: Order,
    private bus: AudioNode,
  ) {
    const { context } = bus;
    const { volume, pan } = playable(order);
    this.gain = new GainNode(context, { gain: volume });
    this.panner = new StereoPannerNode(context, { pan });
    source.node.connect(this.gain).connect(this.panner).connect(bus);
    source.onended = () => {
      this.ended = true;
      this.onEnded?.();
    };
    this.reached = startOf(order);
    this.since = context.currentTime;
  }

  /** How much of its sound it has played, counting every round. */
  get seconds(): number {
    const passed = this.bus.context.currentTime - this.since;
    return this.source.seconds ?? this.reached + passed * playable(this.order).pitch;
  }

  /** Glides to new settings. */
  follow(order: Order, bus: AudioNode): void {
    const { gain, panner } = this;
    const [old, { volume, pitch, pan }] = [playable(this.order), playable(order)];
    const now = bus.context.currentTime;
    this.reached = this.seconds;
    this.since = now;
    this.order = order;
    if (volume !== old.volume) gain.gain.setTargetAtTime(volume, now, SMOOTHING);
    if (pitch !== old.pitch) this.source.setPitch(pitch);
    if (pan !== old.pan) panner.pan.setTargetAtTime(pan, now, SMOOTHING);
    if (bus === this.bus) return;
    panner.disconnect();
    panner.connect((this.bus = bus));
  }

  stop(): void {
    const { currentTime, state } = this.bus.context;
    this.gain.gain.setTargetAtTime(0, currentTime, SMOOTHING);
    // A fade on a suspended context would be heard when it wakes.
    this.source.stop(state === 'running' ? currentTime + SMOOTHING * 5 : 0);
  }
}

/** Web Audio throws on values that are not finite. */
export function playable({ volume, pitch, pan }: SoundSettings): SoundSettings {
  return { volume: within(volume, 0, 10), pitch: within(pitch, 0, 16), pan: within(pan, -1, 1) };
}

function within(value: number, min: number, max: number): number {
  return clamp(value || 0, min, max);
}
