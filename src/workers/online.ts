// What the worker loads only to play online.
import type { Frame } from '../frame/frame';
import type { InputEvent } from '../frame/input';
import type { Recording } from '../frame/recording';
import { partitionPoint } from '../math/search';
import type { Desync } from '../net/client/audit';
import { MatchClient } from '../net/client/client';
import { colyseusTransport } from '../net/client/colyseus';
import { withLatency } from '../net/client/latency';
import type { FrameMaker } from '../simulation/frame-maker';
import type { Simulation } from '../simulation/simulation';
import type { ExtractOptions } from '../systems/core/extraction/extraction';
import { toErrorData } from './error-data';
import type { AdvanceReply, OnlineRequest } from './protocol';

const POLL_MS = 100;

/** Plays a match for a page, which goes on counting the ticks that it asks for, whatever the match's clock does. */
export class OnlinePlay {
  readonly client: MatchClient;
  private readonly desyncs: Desync[] = [];
  private pageTicks = { previousTick: 0, tick: 0 };
  /** What the page has of the recording. */
  private told: { recording?: Recording; end: number; checks: number } = { end: 0, checks: 0 };

  constructor(simulation: Simulation, request: OnlineRequest, baseUrl: string) {
    const { server = '/', game, credentials, latency } = request;
    const transport = colyseusTransport(new URL(server, baseUrl), { game, credentials });
    this.client = new MatchClient(simulation, latency ? withLatency(transport, latency) : transport, {
      ...request,
      now: () => performance.now(),
      onDesync: (desync) => this.desyncs.push(desync),
    });
  }

  advance(ticks: number, input: readonly InputEvent[]): void {
    const { tick } = this.pageTicks;
    if (ticks) this.pageTicks = { previousTick: tick, tick: tick + ticks };
    try {
      this.client.advance(ticks, input);
    } catch (error) {
      // The others should not wait for a game that has stopped.
      this.leave();
      throw error;
    }
  }

  makeFrame(frames: FrameMaker, options: ExtractOptions): Frame {
    const { pageTicks, client } = this;
    return { ...frames.make(options, pageTicks.tick), ...pageTicks, matchTick: client.rollback.tick };
  }

  takeNews(): Pick<AdvanceReply, 'online' | 'news' | 'recording'> {
    const { client, told } = this;
    const { recording } = client.rollback;
    const { end, ticks, events, checks, parts, assets } = recording;
    const desyncs = this.desyncs.splice(0).map((desync) => ({ ...desync, error: toErrorData(desync.error) }));
    const online = {
      net: client.state,
      pace: client.pace,
      token: client.connection.admission?.token,
      desyncs,
    };
    this.told = { recording, end, checks: checks.length };
    if (recording !== told.recording) return { online, recording };
    if (end === told.end) return { online };
    const first = partitionPoint(ticks, (tick) => tick <= told.end);
    const input = { after: told.end, end, ticks: ticks.slice(first), events: events.slice(first) };
    return { online, news: { input, checks: checks.slice(told.checks), parts, assets } };
  }

  leave(): void {
    this.client.leave();
  }
}

/** Sets the game up, in the match or, if the server refuses or cannot be reached, with its `net` saying so. */
export async function joinMatch(
  simulation: Simulation,
  request: OnlineRequest,
  baseUrl: string,
): Promise<OnlinePlay> {
  const play = new OnlinePlay(simulation, request, baseUrl);
  await play.client.start();
  // The page may ask for no tick for a long time, and the connection must outlast that.
  setInterval(() => play.client.poll(), POLL_MS);
  return play;
}
