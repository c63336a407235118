import { decodeFirst } from 'cborg';
import { encodeReplay } from '../../formats/replay-file';
import type { Check, Recording } from '../../frame/recording';
import { Recorder } from '../../simulation/recorder';
import type { Simulation } from '../../simulation/simulation';
import { type EventCodec, toClient } from '../protocol';

/** About two hours of two players who never rest. */
const MAX_BYTES = 16_000_000;
const CHECK_SECONDS = 4;

/** A match's replay, kept as the messages that were sent, which take a tenth of the memory of the events. */
export class MatchLog {
  private readonly recording: Recording;
  private bytes = new Uint8Array(1024);
  private length = 0;

  /** `base` is the encoded state, unless the match is at its start. */
  constructor(
    private readonly simulation: Simulation,
    private readonly codec: EventCodec,
    base?: Uint8Array,
  ) {
    this.recording = Object.assign(new Recorder(simulation).recording, { base });
  }

  get parts(): Recording['parts'] {
    return this.recording.parts;
  }

  get isFull(): boolean {
    return this.length > MAX_BYTES;
  }

  addTick(message: Uint8Array): void {
    if (this.length + message.length > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + message.length));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.set(message, this.length);
    this.length += message.length;
  }

  addCheck({ tick, hashes }: Check): void {
    const { checks, tickRate } = this.recording;
    if (tick % (CHECK_SECONDS * tickRate) === 0) checks.push({ tick, hashes });
  }

  /** Returns a function that makes the replay file up to the present tick, whenever it is called. */
  cut(): () => Promise<Uint8Array<ArrayBuffer>> {
    const end = this.simulation.world.tick;
    const log = this.bytes.subarray(0, this.length);
    return () => {
      const checks = this.recording.checks.filter(({ tick }) => tick <= end);
      const recording: Recording = { ...this.recording, end, checks, ticks: [], events: [] };
      for (let rest: Uint8Array = log, packed: unknown; rest.length;) {
        [packed, rest] = decodeFirst(rest);
        const [, tick, events] = toClient.unpack(packed) as ['tick', number, unknown[]];
        for (const event of events) {
          recording.ticks.push(tick);
          recording.events.push(this.codec.unpack(event));
        }
      }
      return encodeReplay(recording);
    };
  }
}
