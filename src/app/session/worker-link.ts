import { transfer } from 'comlink';
import type { Frame } from '../../frame/frame';
import type { InputEvent } from '../../frame/input';
import { type Recording, addNews, record } from '../../frame/recording';
import { fromErrorData } from '../../workers/game-client';
import type { AdvanceReply } from '../../workers/protocol';
import { AssetRelay } from './asset-relay';
import type { Driver } from './driver';
import type { SessionParts } from './parts';

/** More than can be on their way to the screen. */
const BATCHES_KEPT = 4;

/** Asks the worker for ticks, and keeps the recording of all that it has sent there. */
export class WorkerLink {
  recording: Recording;
  /** The worker's, which is a little ahead of the screen's. */
  tick = 0;
  driver: Driver | undefined;
  /** Whether no live tick has run since a seek, a load or a tick of a replay. */
  travelled = false;
  /** Runs before live ticks are asked for, with the number of the first. */
  beforeTick?: (tick: number, travelled: boolean) => void;
  /** The live ticks that the worker is running now. */
  ticksUnderWay = 0;
  /** Whether the page has lost what it was sent. */
  resend = false;
  /** They go back with the next request. */
  spentBuffers: ArrayBuffer[] = [];
  /** A frame from before a driver took over may still be shown, and must not count as its end. */
  readonly driverOf = new WeakMap<Frame, Driver>();
  private readonly assets: AssetRelay;
  /** The input of the last few live requests, each with the tick that it came before. */
  private sent: { readonly tick: number; readonly events: InputEvent[] }[] = [];

  constructor(private readonly parts: SessionParts) {
    this.recording = parts.handshake.recording;
    this.assets = new AssetRelay(parts);
  }

  /** The input that comes after a tick of the live run, tick by tick, and last what has not been sent yet. */
  inputAfter(tick: number): InputEvent[][] {
    const sent = this.sent.filter((batch) => batch.tick > tick && batch.events.length);
    return [...sent.map(({ events }) => events), this.parts.input.events];
  }

  async advance(ticks: number): Promise<AdvanceReply> {
    const { client, input, size, graphics, report } = this.parts;
    const { spentBuffers, resend, driver } = this;
    this.spentBuffers = [];
    this.resend = false;
    if (ticks && !driver) this.beforeTick?.(this.tick + 1, this.travelled);
    if (ticks) this.travelled = !!driver;
    // The page's messages wait out a visit to the past, but a replay has no use for them.
    const events = ticks ? input.take(driver && !driver.playback) : [];
    if (driver) driver.hear(events.splice(0));
    else if (ticks) {
      if (!this.parts.handshake.makesInput) record(this.recording, this.tick, ticks, events);
      const earlier = this.sent.filter(({ tick }) => tick <= this.tick).slice(-BATCHES_KEPT);
      this.sent = [...earlier, { tick: this.tick + 1, events }];
    }
    const request = {
      ticks,
      input: events,
      until: driver?.until,
      viewport: size.viewport,
      textureSlots: graphics.device.textureSlots,
      resend,
      spentBuffers,
    };
    this.ticksUnderWay = driver ? 0 : ticks;
    let reply: AdvanceReply;
    try {
      reply = await client.call('advance', transfer(request, spentBuffers));
    } finally {
      this.ticksUnderWay = 0;
    }

    const { frame, refusals, news } = reply;
    for (const refusal of refusals) report(fromErrorData(refusal));
    this.tick = frame.tick;
    if (news) addNews(this.recording, news);
    this.recording = reply.recording ?? this.recording;
    const divergence = reply.divergence && fromErrorData(reply.divergence);
    if (driver) {
      this.driverOf.set(frame, driver);
      Object.assign(frame, { messages: frame.messages.filter(({ liveOnly }) => !liveOnly) });
      driver.onReply(reply, ticks, divergence);
    } else this.assets.relay(reply);
    if (divergence) report(divergence);
    await graphics.prepare(frame.picture);
    return reply;
  }
}
