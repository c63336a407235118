import { placeInLoop, startOf } from '../../frame/playhead';
import { clamp } from '../../math/scalar';
import { type Order, type Source, playable } from './voice';

/** A file that is here, or the URL of one that is fetched as it plays. */
export type StreamedFile = Blob | string;

/** Outside these, browsers throw or go silent. */
const [SLOWEST, FASTEST] = [0.25, 4];
/** A phone may read nothing of an element before a gesture, and the game must start all the same. */
const CHECK_WAIT_MS = 2000;

export function streamedFile(source: Uint8Array | string): StreamedFile {
  return typeof source === 'string' ? source : new Blob([source as Uint8Array<ArrayBuffer>]);
}

/** Returns an element for the file, and a function that frees it. */
function openElement(file: StreamedFile, element = new Audio()): [HTMLAudioElement, () => void] {
  const url = typeof file === 'string' ? file : URL.createObjectURL(file);
  // Without CORS, Web Audio would get silence from another origin.
  Object.assign(element, { crossOrigin: 'anonymous', preload: 'metadata', src: url });
  const close = (): void => {
    element.onerror = null;
    element.removeAttribute('src');
    element.load();
    if (url !== file) URL.revokeObjectURL(url);
  };
  return [element, close];
}

/** Reads the start of a file, so that a missing or damaged one fails while the game loads. */
export async function checkStream(file: StreamedFile): Promise<void> {
  const [element, close] = openElement(file);
  const problem =
    typeof file === 'string'
      ? 'it is missing, or not a sound that this browser plays. Check the URL and the format; a file on another origin needs CORS headers.'
      : 'it is damaged, or not a sound that this browser plays. Export it again as MP3.';
  await new Promise((resolve, reject) => {
    element.onloadedmetadata = resolve;
    element.onerror = () => reject(new Error(problem));
    setTimeout(resolve, CHECK_WAIT_MS);
  }).finally(close);
}

/** A sound that an audio element decodes as it plays. */
export class Stream implements Source {
  readonly node: MediaElementAudioSourceNode;
  onended?: () => void;
  private readonly element: HTMLAudioElement;
  private readonly close: () => void;
  private pitch = 0;

  /** It is in `playing` until it has stopped. */
  constructor(
    context: AudioContext,
    file: StreamedFile,
    spare: HTMLAudioElement | undefined,
    private readonly order: Order,
    private readonly playing: Set<Stream>,
  ) {
    const [element, close] = openElement(file, spare);
    this.element = element;
    this.close = close;
    const { once, points } = order;
    // An element's own loop has the shortest gap, but always goes back to the start.
    const loop = !once && !points?.[0];
    Object.assign(element, { loop, preservesPitch: false, currentTime: startOf(order) });
    element.onerror = () => this.stop(0);
    element.onended = () => {
      if (once) return this.stop(0);
      element.currentTime = points![0];
      this.sync();
    };
    this.node = new MediaElementAudioSourceNode(context, { mediaElement: element });
    playing.add(this);
    this.setPitch(playable(order).pitch);
  }

  get seconds(): number {
    return this.element.currentTime;
  }

  setPitch(pitch: number): void {
    this.pitch = pitch;
    if (pitch) this.element.playbackRate = clamp(pitch, SLOWEST, FASTEST);
    this.sync();
  }

  /** Plays or pauses the element, as its context and its pitch ask. */
  sync(isWaking = false): void {
    const { element } = this;
    // A refusal leaves it paused until the next gesture.
    if (this.pitch && (isWaking || this.node.context.state === 'running')) element.play().catch(() => {});
    else element.pause();
  }

  keepInLoop(): void {
    const { element, order } = this;
    const place = placeInLoop(element.currentTime, order.once ? undefined : order.points);
    if (place < element.currentTime - 1e-3) element.currentTime = place;
  }

  stop(when: number): void {
    const wait = when - this.node.context.currentTime;
    if (wait > 0) return void setTimeout(() => this.stop(0), wait * 1000);
    if (!this.playing.delete(this)) return;
    this.close();
    this.node.disconnect();
    this.onended?.();
  }
}
