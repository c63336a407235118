import { unlessAborted } from '../../app/abort';
import { explain } from '../errors';
import type { VideoFormat, VideoOptions } from '../options';

const TYPES = { mp4: 'video/mp4', webm: 'video/webm', gif: 'image/gif', 'png-zip': 'application/zip' };

type Bytes = Uint8Array<ArrayBuffer>;

/** Where a file's bytes go: a stream, a file, or memory. */
export class Destination {
  private readonly parts: Bytes[] = [];
  private readonly stalled = new AbortController();

  /** A stream that takes nothing for `patience` seconds counts as broken. */
  static async open(to: VideoOptions['to'], patience?: number): Promise<Destination> {
    const stream = to && 'createWritable' in to ? await to.createWritable().catch(writeFailed) : to;
    return new Destination(stream?.getWriter(), !!stream && 'seek' in stream, patience);
  }

  private constructor(
    private readonly writer: WritableStreamDefaultWriter<Bytes | WriteParams> | undefined,
    /** Whether `write` may be given a position. */
    readonly seekable: boolean,
    private readonly patience: number | undefined,
  ) {}

  get inMemory(): boolean {
    return !this.writer;
  }

  async write(data: Bytes, position?: number): Promise<void> {
    if (!this.writer) return void this.parts.push(data);
    const chunk = position === undefined ? data : { type: 'write' as const, data, position };
    await this.watch(this.writer.write(chunk));
  }

  async close(format: VideoFormat): Promise<Blob | undefined> {
    if (!this.writer) return new Blob(this.parts.splice(0), { type: TYPES[format] });
    const closed = this.writer.close();
    // Closing a file copies it, which may take minutes.
    await unlessAborted(closed, this.stalled.signal).catch(writeFailed);
    return undefined;
  }

  /** A file keeps what it held before. */
  abort(reason: unknown): void {
    this.parts.length = 0;
    this.writer?.abort(reason).catch(() => {});
  }

  private async watch(write: Promise<void>): Promise<void> {
    const { patience, stalled } = this;
    const giveUp = (): void => stalled.abort(new Error(`the stream has taken nothing for ${patience} s`));
    const timer = patience && setTimeout(giveUp, patience * 1000);
    await unlessAborted(write, stalled.signal)
      .catch(writeFailed)
      .finally(() => clearTimeout(timer));
  }
}

function writeFailed(cause: unknown): never {
  throw explain(
    cause,
    'The video could not be written',
    'Check the stream or file, and the free disk space.',
  );
}
