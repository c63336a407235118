import type { Frame } from '../../frame/frame';
import type { InputEvent } from '../../frame/input';
import { type InputCapture, captureInput } from '../input/capture';
import { StatsMeter } from '../overlays/stats-meter';
import { Outlets } from './outlets';
import type { SessionParts } from './parts';

/** Puts frames into effect on the page: their picture, their sound, their messages and their wishes for input. */
export class Presenter {
  readonly meter: StatsMeter;
  readonly outlets = new Outlets();
  readonly capture: InputCapture;
  /** Each is called after a draw, while the canvas's pixels can still be copied. */
  readonly afterDraw = new Set<() => void>();

  constructor(private readonly parts: SessionParts) {
    const { options, signal, handshake, input } = parts;
    const { canvas, keyboard = 'page' } = options;
    this.meter = new StatsMeter(canvas);
    this.capture = captureInput({ canvas, queue: input, keyboard, ...handshake }, signal);
    const end = (): void => {
      this.meter.overlay = false;
      this.meter.stats.voices = 0;
      this.outlets.clear();
    };
    signal.addEventListener('abort', end, { once: true });
  }

  /** Takes in frames that have come due, oldest first. */
  accept(frames: readonly Frame[]): void {
    const { graphics, speaker } = this.parts;
    const { stats } = this.meter;
    const latest = frames.at(-1)!;
    stats.uploadedBytes = graphics.apply(frames.map((frame) => frame.picture));
    stats.tick = latest.matchTick ?? latest.tick;
    stats.entities = latest.entities;
    speaker.output?.follow(frames);
    stats.voices = speaker.output?.voices ?? 0;
    this.capture.reconcile(latest);
    this.outlets.deliver(frames);
  }

  /** `input` has come since the frame's tick, and turns the cameras that the pointer steers. */
  draw({ picture }: Frame, blend: number, input?: InputEvent[][]): void {
    const { graphics, size, options } = this.parts;
    const turned =
      input && options.renderers?.find((type) => type.lookAhead)?.lookAhead!(picture, blend, input);
    graphics.draw(turned ?? picture, blend, size.viewport);
    this.meter.stats.drawCalls = graphics.device.drawCalls;
    this.meter.stats.frames++;
    for (const listener of this.afterDraw) listener();
  }
}
