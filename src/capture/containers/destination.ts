import { explain } from '../errors';
import type { VideoFormat, VideoOptions } from '../options';

const TYPES = { mp4: 'video/mp4', webm: 'video/webm', gif: 'image/gif', 'png-zip': 'application/zip' };

type Bytes = Uint8Array<ArrayBuffer>;

/** Where a file's bytes go: a stream, a file, or memory. */
export class Destination {
  private readonly parts: Bytes[] = [];

  static async open(to: VideoOptions['to']): Promise<Destination> {
    const stream = to && 'createWritable' in to ? await to.createWritable().catch(writeFailed) : to;
    return new Destination(stream?.getWriter(), !!stream && 'seek' in stream);
  }

  private constructor(
    private readonly writer: WritableStreamDefaultWriter<Bytes | WriteParams> | undefined,
    /** Whether `write` may be given a position. */
    readonly seekable: boolean,
  ) {}

  get inMemory(): boolean {
    return !this.writer;
  }

  async write(data: Bytes, position?: number): Promise<void> {
    if (!this.writer) return void this.parts.push(data);
    const chunk = position === undefined ? data : { type: 'write' as const, data, position };
    await this.writer.write(chunk).catch(writeFailed);
  }

  async close(format: VideoFormat): Promise<Blob | undefined> {
    if (!this.writer) return new Blob(this.parts.splice(0), { type: TYPES[format] });
    await this.writer.close().catch(writeFailed);
    return undefined;
  }

  /** A file keeps what it held before. */
  abort(reason: unknown): void {
    this.parts.length = 0;
    this.writer?.abort(reason).catch(() => {});
  }
}

function writeFailed(cause: unknown): never {
  throw explain(
    cause,
    'The video could not be written',
    'Check the stream or file, and the free disk space.',
  );
}
