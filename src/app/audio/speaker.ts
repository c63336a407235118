import type { SoundFile } from '../../frame/media';
import { clamp } from '../../math/scalar';
import type { AudioOutput } from './audio-output';

/** Stands in for the audio output until the first sound loads, so that a silent game never downloads it. */
export class Speaker {
  output: AudioOutput | undefined;
  private level = 1;
  private held = false;

  constructor(
    readonly maxVoices: number,
    private readonly signal: AbortSignal,
  ) {}

  get volume(): number {
    return this.level;
  }

  set volume(volume: number) {
    this.level = clamp(volume || 0, 0, 10);
    this.output?.setVolume(this.level);
  }

  hold(held: boolean): void {
    this.held = held;
    this.output?.hold(held);
  }

  async add(id: number, file: SoundFile): Promise<void> {
    await this.open((await import('./audio-output')).AudioOutput).add(id, file);
  }

  /** Takes the class from whoever has loaded it. */
  open(Output: typeof AudioOutput): AudioOutput {
    if (!this.output) {
      this.output = new Output(this.maxVoices, this.signal);
      this.output.setVolume(this.level);
      this.output.hold(this.held);
    }
    return this.output;
  }
}
