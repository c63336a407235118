// The page loads this with a game's first sound.
import type { Frame } from '../../frame/frame';
import type { GroupMix, LoopState, SoundEvent, SoundFile } from '../../frame/media';
import { needsNewVoice } from '../../frame/playhead';
import type { Desk } from './desk';
import { type Order, SMOOTHING, Voice, bufferSource } from './voice';

/** An audio device takes a moment to wake, and the effect of the very click that wakes it should be heard. */
const WAKING_GRACE_MS = 200;
const GESTURES = ['pointerdown', 'pointerup', 'keydown', 'touchend'];

/** Hears the game's orders, whether or not the device plays them. */
export type SoundListener = Pick<AudioOutput, 'play' | 'reconcile' | 'setMix' | 'hold'>;

/** Plays what the game orders. A game without sounds never makes an audio context. */
export class AudioOutput {
  private output: { context: AudioContext; master: GainNode } | undefined;
  readonly buffers = new Map<number, AudioBuffer>();
  /** Streams and the groups' effects. It is downloaded when a game first uses either. */
  desk: Desk | undefined;
  private deskLoading: Promise<Desk> | undefined;
  private mix: GroupMix | undefined;
  /** By group, the node that its voices feed. */
  private readonly buses = new Map<string, GainNode>();
  /** Oldest first. */
  private readonly effects = new Set<Voice>();
  private readonly loops = new Map<number, { voice: Voice; last: LoopState }>();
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

  async add(id: number, file: SoundFile): Promise<void> {
    this.signal.throwIfAborted();
    if (!this.output) {
      const context = new AudioContext({ latencyHint: 'interactive' });
      this.output = { context, master: new GainNode(context, { gain: this.level }) };
      this.output.master.connect(context.destination);
      if (this.held) void context.suspend();
    }
    if ('stream' in file) return (await this.loadDesk()).addStream(id, file.stream);
    try {
      this.buffers.set(id, await this.output.context.decodeAudioData(file.slice().buffer));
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
    for (const id of frames.flatMap(({ picture }) => picture.released)) {
      this.buffers.delete(id);
      this.desk?.release(id);
    }
    this.reconcile(frames.at(-1)!.loops);
    this.setMix(frames.at(-1)!.mix);
  }

  setMix(mix: GroupMix | undefined): void {
    this.mix = mix;
    for (const listener of this.listeners) listener.setMix(mix);
    // If it does not load, the game is heard without its filters.
    if (mix && this.output && !this.deskLoading) this.loadDesk().catch(() => {});
    this.desk?.update(mix, this.buses, [
      ...this.effects,
      ...[...this.loops.values()].map(({ voice }) => voice),
    ]);
  }

  /** Tells the listener how things stand, and then of every order until the signal aborts. */
  listen(listener: SoundListener, signal: AbortSignal): void {
    listener.hold(this.held);
    listener.setMix(this.mix);
    listener.reconcile(this.wantedLoops);
    this.listeners.add(listener);
    signal.addEventListener('abort', () => this.listeners.delete(listener), { once: true });
  }

  /** How much of its sound a loop has played, counting every round. */
  secondsInto(key: number): number {
    return this.loops.get(key)?.voice.seconds ?? 0;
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
      const voice = this.startVoice({ ...sound, once: true });
      if (!voice) continue;
      this.effects.add(voice);
      voice.onEnded = () => this.effects.delete(voice);
    }
    for (const oldest of this.effects) {
      if (this.effects.size <= this.maxVoices) break;
      this.effects.delete(oldest);
      oldest.stop();
    }
  }

  reconcile(wanted: readonly LoopState[]): void {
    const isRunning = this.isRunning();
    for (const [key, { voice, last }] of this.loops) {
      const loop = wanted.find((other) => other.key === key);
      if (loop && !needsNewVoice(last, loop, voice.seconds)) continue;
      this.loops.delete(key);
      voice.stop();
    }
    for (const loop of wanted) {
      const order = loop.paused ? { ...loop, volume: 0, pitch: 0 } : loop;
      const playing = this.loops.get(loop.key);
      // A sound whose time the game counts goes on unheard while the device is silent, and then joins in.
      const isSilent = !isRunning && loop.time !== undefined;
      const voice = playing?.voice ?? (isSilent ? undefined : this.startVoice(order));
      if (!voice) continue;
      voice.follow(order, this.busOf(loop.group));
      this.loops.set(loop.key, { voice, last: playing && isSilent ? playing.last : loop });
    }
    this.wantedLoops = wanted;
    for (const listener of this.listeners) listener.reconcile(wanted);
  }

  private wake(): void {
    const context = this.output?.context;
    if (!context || this.held) return;
    // A refusal leaves it suspended until the next gesture.
    const done = context.resume().catch(() => {});
    this.desk?.wake();
    this.waking = { done, deadline: performance.now() + WAKING_GRACE_MS };
    void done.then(() => this.waking?.done === done && (this.waking = undefined));
  }

  private loadDesk(): Promise<Desk> {
    const { master } = this.output!;
    return (this.deskLoading ??= import('./desk').then(
      ({ Desk }) => (this.desk = new Desk(master, this.signal)),
    ));
  }

  private busOf(group: string): GainNode {
    const { context, master } = this.output!;
    if (!this.buses.has(group)) this.buses.set(group, new GainNode(context)).get(group)!.connect(master);
    return this.buses.get(group)!;
  }

  private startVoice(order: Order): Voice | undefined {
    if (!this.output) return undefined;
    const buffer = this.buffers.get(order.media);
    const source = buffer ? bufferSource(this.output.context, buffer, order) : this.desk?.open(order);
    return source && new Voice(source, order, this.busOf(order.group));
  }
}
