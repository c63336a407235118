// What the two ends say to each other. They share these types and nothing else.
import type { ErrorCode } from '../errors';
import type { Frame, Message } from '../frame/frame';
import type { InputEvent, Viewport } from '../frame/input';
import type { LoadProgress, MediaHost } from '../frame/media';
import type { NetState, OnlineOptions } from '../frame/net';
import type { PageHalf } from '../frame/page-half';
import type { Recording, RecordingNews } from '../frame/recording';
import type { SaveRequest } from '../frame/save-request';

/** What the worker posts once it listens. A call made before that would be lost. */
export type Greeting = 'tandem:serving';
/** What it posts when game code closes it, of which a browser tells nobody. */
export type Farewell = 'tandem:closed';

/** Comlink would drop an error's own fields. */
export interface ErrorData {
  readonly code: ErrorCode;
  readonly message: string;
  readonly stack?: string;
  readonly system?: string;
  readonly tick?: number;
  /** What the ticks before the failing one sent, since no frame will carry it. */
  readonly messages?: Message[];
}

export type Result<T> = { readonly value: T } | { readonly error: ErrorData };

export interface OnlineRequest extends OnlineOptions {
  /** A place in a match from before the page was reloaded. */
  readonly earlier?: { readonly room: string; readonly token: string };
}

export interface OnlineNews {
  readonly net: NetState;
  /** How fast the page should ask for ticks, as a share of the tick rate. */
  readonly pace: number;
  /** With which a reloaded page gets its seats back. */
  readonly token: string | undefined;
  readonly desyncs: readonly { readonly error: ErrorData; readonly recording: Recording }[];
}

export interface StartRequest {
  readonly seed: number | string;
  readonly params?: object;
  readonly viewport: Viewport;
  /** What relative asset URLs count from. */
  readonly baseUrl: string;
  /** Seconds. */
  readonly timeout: number;
  readonly renderers: readonly string[];
  readonly online?: OnlineRequest;
  /** Leads to the page's `PageServices`. */
  readonly port: MessagePort;
}

export interface Handshake {
  readonly tickRate: number;
  readonly maxCatchUp: number;
  readonly boundControls: readonly string[];
  /** Whether the game's local part makes the input that is recorded. The page then learns of that as news. */
  readonly makesInput: boolean;
  /** The page adds the input that it sends, so that it has the replay even if the worker hangs. */
  readonly recording: Recording;
}

export interface AdvanceRequest {
  /** With 0, the reply is another frame of the same tick. */
  readonly ticks: number;
  /** Applies before the first of them. */
  readonly input: readonly InputEvent[];
  /** Makes the ticks repeat the recording instead, and stop at this tick or the recording's end. */
  readonly until?: number;
  readonly viewport: Viewport;
  readonly textureSlots: number;
  readonly resend: boolean;
  readonly spentBuffers: readonly ArrayBuffer[];
}

export interface AdvanceReply {
  readonly frame: Frame;
  /** Milliseconds for each tick, and for making the frame. */
  readonly tickTime: number;
  readonly extractTime: number;
  /** The page sends these back as input, so that all of a run's input passes through it. */
  readonly settledAssets: readonly { readonly name: string; readonly error?: ErrorData }[];
  /** Messages from the page that are not plain data, and so were left out. */
  readonly refusals: readonly ErrorData[];
  readonly news?: RecordingNews;
  /** Told once: repeating the recording has given another state than it holds. */
  readonly divergence?: ErrorData;
  /** Replaces a recording that has grown too long, or online begins at a new snapshot. */
  readonly recording?: Recording;
  readonly online?: OnlineNews;
}

export interface ToolCall {
  readonly name: string;
  readonly call: string;
  readonly args: readonly unknown[];
}

export interface WantedHalf extends PageHalf {
  /** The plugin's name, and the parameters that it counts on its half for. */
  readonly name: string;
  readonly params: readonly string[];
}

export interface GameService {
  halves(): Promise<WantedHalf[]>;
  start(request: StartRequest): Promise<Handshake>;
  advance(request: AdvanceRequest): Promise<AdvanceReply>;
  snapshot(): Promise<object>;
  /** Like `load`, it begins a new recording. */
  restore(snapshot: object): Promise<Recording>;
  save(options?: SaveRequest): Promise<Uint8Array<ArrayBuffer>>;
  load(file: Blob | Uint8Array | ArrayBuffer): Promise<Recording>;
  /** Replaces the run with one at the start of this recording. Returns how the game differs from the one that made it. */
  open(recording: Recording): Promise<string[]>;
  /** Goes to a tick of the recording, without sounds or messages. */
  seek(tick: number): Promise<void>;
  /** Hashes the recording's last tick, if the world is there. */
  check(): Promise<RecordingNews | undefined>;
  /** What the world believes of keys, pointers, pads and the canvas. */
  devices(): Promise<InputEvent[]>;
  tool(call: ToolCall): Promise<unknown>;
  hash(): Promise<string>;
  /** Gives up the seats in an online match. */
  leave(): Promise<void>;
  /** A timer that browsers do not slow down in a hidden tab. */
  sleep(milliseconds: number): Promise<void>;
}

export type Call = keyof GameService;
export type Answer<C extends Call> = Awaited<ReturnType<GameService[C]>>;

/** The one function that the worker exposes. */
export type Dispatch = <C extends Call>(
  call: C,
  ...args: Parameters<GameService[C]>
) => Promise<Result<Answer<C>>>;

export interface PageServices extends Required<MediaHost> {
  reportProgress(progress: LoadProgress): void;
}
