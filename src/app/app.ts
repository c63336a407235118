import { type TandemError, describe, usageError } from '../errors';
import type { FileBytes } from '../formats/container';
import type { EventType, PayloadArgument } from '../frame/event-type';
import { Loaded } from '../frame/loaded';
import { OFFLINE } from '../frame/net';
import type { SaveRequest } from '../frame/save-request';
import type { Review } from '../frame/travel';
import { atPresent, jump, rebase, seekWorker } from './history/jumps';
import type { Net } from './session/online';
import type { Playback } from './session/playback';
import type { PlayOptions } from './history/replays';
import type { Session } from './session/session';
import type { Stats } from './overlays/stats';

/** A running game, as the page sees it. Its methods work detached, as React's hooks need. */
export class App<View = unknown> {
  /** @internal */
  constructor(
    /** @internal */
    readonly session: Session,
    /** Ends the game, and releases its worker, listeners, sounds and WebGL context. */
    readonly destroy: () => void,
  ) {}

  /** With the same seed, parameters and input, a run repeats exactly. */
  get seed(): number | string {
    return this.session.link.recording.seed;
  }

  /** The first and the last tick that `seek` can reach. */
  get range(): { readonly start: number; readonly end: number } {
    const { start, end } = this.session.link.recording;
    return { start, end };
  }

  /** The replay that is playing, if one is. */
  get playback(): Playback | undefined {
    return this.session.link.driver?.playback;
  }

  /** Whether the screen shows the game's own past, by `review` or `rewind`. */
  get reviewing(): boolean {
    return !!this.session.link.driver && !this.playback;
  }

  /** Whether the game is running backwards, for as long as the player holds a control. */
  get rewinding(): boolean {
    return this.reviewing && this.session.link.driver?.speed === 0;
  }

  get canvas(): HTMLCanvasElement {
    return this.session.parts.options.canvas;
  }

  /** Aborts when the game is destroyed. */
  get signal(): AbortSignal {
    return this.session.parts.signal;
  }

  get stats(): Readonly<Stats> {
    return this.session.presenter.meter.stats;
  }

  /** What the game's `view` last returned. It is the same object until its contents change. */
  get view(): View {
    return this.session.presenter.outlets.view as View;
  }

  /** How the online match is doing. Without one, its `status` is `offline`. */
  get net(): Net {
    return this.session.parts.online?.net ?? OFFLINE;
  }

  get paused(): boolean {
    return this.session.paused;
  }

  /** What stopped the game, if anything has. */
  get error(): TandemError | undefined {
    return this.session.error;
  }

  get overlay(): boolean {
    return this.session.presenter.meter.overlay;
  }

  set overlay(shown: boolean) {
    this.session.presenter.meter.overlay = shown && !this.session.parts.signal.aborted;
  }

  /** Of all sound together; 1 at the start. */
  get volume(): number {
    return this.session.parts.speaker.volume;
  }

  set volume(volume: number) {
    this.session.parts.speaker.volume = volume;
  }

  /** Calls the listener whenever `view` changes. Returns a function that ends that. */
  readonly subscribe = (listener: (view: View) => void): (() => void) =>
    this.session.presenter.outlets.onView(listener);

  /** Listens for what the game sends with `world.send()`. Returns a function that ends that. */
  readonly on = <Payload>(type: EventType<Payload>, listener: (payload: Payload) => void): (() => void) =>
    this.session.presenter.outlets.onMessage(nameOf(type), listener);

  /** Sends a message, which systems read with `world.events()` in the next tick. */
  readonly send = <Payload>(
    type: EventType<Payload>,
    ...[payload]: PayloadArgument<NoInfer<Payload>>
  ): void => {
    const name = nameOf(type);
    let copy: unknown;
    try {
      copy = structuredClone(payload);
    } catch (cause) {
      throw usageError(`The message "${name}" cannot be sent: ${String(cause)} Send plain data.`);
    }
    this.session.parts.input.push({ type: 'message', name, payload: copy });
  };

  /** Stops all ticks, unlike a game's own `timeScale`. Resolves when the last one is on screen. */
  readonly pause = async (): Promise<void> => {
    this.session.setPaused(true);
    if (!this.session.error) await this.session.step(0);
  };

  /** Lets ticks and sound go on after `pause` or `step`. */
  readonly resume = (): void => this.session.setPaused(false);

  /** Pauses, runs exactly this many ticks, and resolves when the result is on screen. */
  readonly step = async (ticks = 1): Promise<void> => {
    if (!Number.isInteger(ticks) || ticks < 0) {
      throw usageError(`step() got ${describe(ticks)}. Give a whole number of ticks, 0 or more.`);
    }
    const { session } = this;
    if (session.error) throw session.error;
    session.setPaused(true);
    await session.step(ticks);
  };

  /** The whole state after the latest tick, which while the game runs is a little ahead of the screen. */
  readonly snapshot = (): Promise<object> =>
    this.session.pump.exclusively(() => this.session.parts.client.call('snapshot'));

  /** Goes on from a snapshot, also after a system has thrown. A refused snapshot changes nothing. */
  readonly restore = (snapshot: object): Promise<void> =>
    rebase(this.session, () => this.session.parts.client.call('restore', snapshot));

  /** The state as a save file, which later versions of the game can load. */
  readonly save = (options?: SaveRequest): Promise<Uint8Array<ArrayBuffer>> =>
    this.session.pump.exclusively(() =>
      atPresent(this.session, () => this.session.parts.client.call('save', options)),
    );

  /** Goes on from a save file. A refused file changes nothing. */
  readonly load = (file: FileBytes): Promise<void> =>
    rebase(this.session, async () => {
      const recording = await this.session.parts.client.call('load', file);
      this.send(Loaded, { hotReload: false });
      return recording;
    });

  /** The run so far as a replay file, also after an error and while the worker hangs. */
  readonly saveReplay = async (): Promise<Uint8Array<ArrayBuffer>> =>
    (await import('./history/replays')).saveReplay(this.session);

  /** Replaces the run with a replay, from its bytes or a URL. A refused file changes nothing. */
  readonly playReplay = async (
    file: FileBytes | URL | string,
    options: PlayOptions = {},
  ): Promise<Playback> => (await import('./history/replays')).playReplay(this.session, file, options);

  /**
   * Goes to any tick in `range`, without sounds or messages, also after an error. Unless a replay is playing,
   * the next tick that runs branches off from there.
   */
  readonly seek = (tick: number): Promise<void> =>
    jump(this.session, async () => {
      await seekWorker(this.session, tick);
      if (!this.playback) this.session.setDriver(undefined);
    });

  /** Shows a past stretch of the run again, and resolves when the game is back where it was. */
  readonly review = async (options: Review): Promise<void> =>
    (await import('./history/travel')).review(this.session, options);

  /** Leaves the online match for good. Otherwise the seats are kept for half a minute after the page has gone. */
  readonly leave = async (): Promise<void> => {
    this.session.parts.online?.forget();
    await this.session.parts.client.call('leave');
  };

  /** Sixteen hex digits that stand for the whole state. */
  readonly hash = (): Promise<string> =>
    this.session.pump.exclusively(() => this.session.parts.client.call('hash'));

  /** Draws now. Until this task ends, the canvas's pixels can be read or copied. */
  readonly redraw = (): void => this.session.pump.redraw();

  /** Asks the game for a new frame even if no tick is due, so that a paused game's extractors run again. */
  readonly refresh = (): void => this.session.pump.refresh();

  /**
   * Fills the screen with the canvas, or with an element around it, or leaves full screen. Browsers allow it
   * only shortly after a click or a key press. Resolves to whether the screen is now filled.
   */
  readonly toggleFullscreen = async (element: HTMLElement = this.canvas): Promise<boolean> => {
    const change = document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen?.();
    await change?.catch(() => {});
    return !!document.fullscreenElement;
  };
}

function nameOf(type: { readonly name: string }): string {
  if (typeof type === 'object' && typeof type?.name === 'string') return type.name;
  throw usageError(`The type of a message is ${describe(type)}. Give what event('name') returned.`);
}
