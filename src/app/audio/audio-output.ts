// The page loads this with a game's first sound.
import type { Frame } from '../../frame/frame';
import type { LoopState, SoundEvent, SoundSettings } from '../../frame/media';
import { clamp } from '../../math/scalar';

/** Seconds for a change of level to settle; a sudden one clicks. */
export const SMOOTHING = 0.01;
/** An audio device takes a moment to wake, and the effect of the very click that wakes it should be heard. */
const WAKING_GRACE_MS = 200;
const GESTURES = ['pointerdown', 'pointerup', 'keydown', 'touchend'];

interface Voice {
  readonly media: number;
  readonly source: AudioBufferSourceNode;
  readonly gain: GainNode;
  readonly panner: StereoPannerNode;
}

interface Loop extends Voice {
  readonly settings: string;
  /** It was `seconds` into its sound at the context's time `since`, and has played at `pitch` from then. */
  readonly progress: { readonly seconds: number; readonly since: number; readonly pitch: number };
}

/** Hears the game's orders, whether or not the device plays them. */
export type SoundListener = Pick<AudioOutput, 'play' | 'reconcile' | 'hold'>;

/** Plays what the game orders. A game without sounds never makes an audio context. */
export class AudioOutput {
  private output: { context: AudioContext; master: GainNode } | undefined;
  readonly buffers = new Map<number, AudioBuffer>();
  /** Oldest first. */
  private readonly effects = new Set<Voice>();
  private readonly loops = new Map<number, Loop>();
  private wantedLoops: readonly LoopState[] = [];
  private readonly listeners = new Set<SoundListener>();
  private level = 1;
  private held = false;
  private waking: { done: Promise<void>; deadline: number } | undefined;

  constructor(
    private readonly maxVoices: number,
    private readonly signal: AbortSignal,
  ) {
    // Phones suspend a context again after a call or a locked screen, so every gesture tries, not just the first.
    for (const type of GESTURES) window.addEventListener(type, () => this.wake(), { signal, capture: true });
    const close = (): void => {
      void this.output?.context.close();
      this.output = undefined;
      this.buffers.clear();
    };
    signal.addEventListener('abort', close, { once: true });
  }

  setVolume(level: number): void {
    this.level = level;
    this.output?.master.gain.setTargetAtTime(this.level, this.output.context.currentTime, SMOOTHING);
  }

  /** Effects and loops that are playing. */
  get voices(): number {
    return this.effects.size + this.loops.size;
  }

  async add(id: number, bytes: Uint8Array): Promise<void> {
    this.signal.throwIfAborted();
    if (!this.output) {
      const context = new AudioContext({ latencyHint: 'interactive' });
      this.output = { context, master: new GainNode(context, { gain: this.level }) };
      this.output.master.connect(context.destination);
      if (this.held) void context.suspend();
    }
    try {
      this.buffers.set(id, await this.output.context.decodeAudioData(bytes.slice().buffer));
    } catch (cause) {
      throw new Error(
        'it is damaged, or not a sound that this browser decodes. Export it again as MP3 or WAV.',
        { cause },
      );
    }
  }

  /** Does what frames order, oldest first. */
  follow(frames: readonly Frame[]): void {
    this.play(frames.flatMap((frame) => frame.sounds));
    for (const { picture } of frames) for (const id of picture.released) this.buffers.delete(id);
    this.reconcile(frames.at(-1)!.loops);
  }

  /** Tells the listener how things stand, and then of every order until the signal aborts. */
  listen(listener: SoundListener, signal: AbortSignal): void {
    listener.hold(this.held);
    listener.reconcile(this.wantedLoops);
    this.listeners.add(listener);
    signal.addEventListener('abort', () => this.listeners.delete(listener), { once: true });
  }

  /** How much of its sound a loop has played, counting every round. */
  secondsInto(key: number): number {
    const loop = this.loops.get(key);
    if (!loop) return 0;
    const { seconds, since, pitch } = loop.progress;
    return seconds + (loop.source.context.currentTime - since) * pitch;
  }

  /** Silences everything where it is, while the game is paused or hidden. */
  hold(held: boolean): void {
    if (held === this.held) return;
    this.held = held;
    for (const listener of this.listeners) listener.hold(held);
    if (held) void this.output?.context.suspend();
    else this.wake();
  }

  play(sounds: readonly SoundEvent[]): void {
    for (const listener of this.listeners) listener.play(sounds);
    const { waking } = this;
    if (!sounds.length || this.isRunning()) return this.startEffects(sounds);
    // Any others are dropped: they would pile up on a suspended context, and all burst out when it wakes.
    if (!waking || performance.now() > waking.deadline) return;
    void waking.done.then(() => {
      if (this.isRunning() && performance.now() <= waking.deadline) this.startEffects(sounds);
    });
  }

  private isRunning(): boolean {
    return !this.held && this.output?.context.state === 'running';
  }

  private startEffects(sounds: readonly SoundEvent[]): void {
    // Those past the cap would be ended at once, but still be heard as they fade.
    for (const sound of sounds.slice(-this.maxVoices)) {
      const voice = this.startVoice(sound, false);
      if (!voice) continue;
      this.effects.add(voice);
      voice.source.onended = () => this.effects.delete(voice);
    }
    for (const oldest of this.effects) {
      if (this.effects.size <= this.maxVoices) break;
      this.effects.delete(oldest);
      this.stopVoice(oldest);
    }
  }

  reconcile(wanted: readonly LoopState[]): void {
    for (const [key, voice] of this.loops) {
      if (wanted.some((loop) => loop.key === key && loop.media === voice.media)) continue;
      this.loops.delete(key);
      this.stopVoice(voice);
    }
    for (const loop of wanted) {
      const levels = loop.paused ? { ...loop, volume: 0, pitch: 0 } : loop;
      const settings = `${levels.volume} ${levels.pitch} ${levels.pan}`;
      const playing = this.loops.get(loop.key);
      if (playing?.settings === settings) continue;
      if (playing) this.glide(playing, levels);
      const voice = playing ?? this.startVoice(levels, true);
      if (!voice) continue;
      const since = voice.source.context.currentTime;
      const progress = { seconds: this.secondsInto(loop.key), since, pitch: playable(levels).pitch };
      this.loops.set(loop.key, { ...voice, settings, progress });
    }
    this.wantedLoops = wanted;
    for (const listener of this.listeners) listener.reconcile(wanted);
  }

  private wake(): void {
    const context = this.output?.context;
    if (!context || this.held) return;
    // A refusal leaves it suspended until the next gesture.
    const done = context.resume().catch(() => {});
    this.waking = { done, deadline: performance.now() + WAKING_GRACE_MS };
    void done.then(() => this.waking?.done === done && (this.waking = undefined));
  }

  private startVoice(sound: SoundSettings & { media: number }, loop: boolean): Voice | undefined {
    const buffer = this.buffers.get(sound.media);
    if (!buffer || !this.output) return undefined;
    const { context, master } = this.output;
    const { volume, pitch, pan } = playable(sound);
    const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: pitch });
    const gain = new GainNode(context, { gain: volume });
    const panner = new StereoPannerNode(context, { pan });
    source.connect(gain).connect(panner).connect(master);
    source.start();
    return { media: sound.media, source, gain, panner };
  }

  private glide({ source, gain, panner }: Voice, settings: SoundSettings): void {
    const { volume, pitch, pan } = playable(settings);
    const now = source.context.currentTime;
    gain.gain.setTargetAtTime(volume, now, SMOOTHING);
    source.playbackRate.setTargetAtTime(pitch, now, SMOOTHING);
    panner.pan.setTargetAtTime(pan, now, SMOOTHING);
  }

  private stopVoice({ source, gain }: Voice): void {
    const now = source.context.currentTime;
    gain.gain.setTargetAtTime(0, now, SMOOTHING);
    // A fade on a suspended context would be heard when it wakes.
    source.stop(source.context.state === 'running' ? now + SMOOTHING * 5 : 0);
  }
}

/** Web Audio throws on values that are not finite. */
export function playable({ volume, pitch, pan }: SoundSettings): SoundSettings {
  return { volume: within(volume, 0, 10), pitch: within(pitch, 0, 16), pan: within(pan, -1, 1) };
}

function within(value: number, min: number, max: number): number {
  return clamp(value || 0, min, max);
}
