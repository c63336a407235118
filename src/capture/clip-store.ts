import type { StreamedFile } from '../app/audio/stream';
import { messageOf } from '../errors';
import { captureError } from './errors';
import type { Clip } from './mixed-voice';
import type { Clips } from './mixer';
import { SAMPLE_RATE } from './packet';

/** A game's sounds for a mixer. A streamed one is decoded whole, when the video first needs it. */
export class ClipStore implements Clips {
  /** Weak, since a long recording would otherwise hold every piece of music that it has met. */
  private readonly decoded = new Map<number, WeakRef<Clip>>();
  private readonly decoding: Promise<void>[] = [];

  constructor(
    private readonly buffers: ReadonlyMap<number, Clip>,
    private readonly streamOf: (media: number) => StreamedFile | undefined,
  ) {}

  get(media: number): Clip | undefined {
    const file = this.streamOf(media);
    if (!file) return this.buffers.get(media);
    return this.decoded.get(media)?.deref() ?? this.begin(media, file);
  }

  async ready(): Promise<void> {
    for (; this.decoding.length; this.decoding.shift()) await this.decoding[0];
  }

  private begin(media: number, file: StreamedFile): Clip {
    const clip = {} as Clip;
    const done = decode(file).then((buffer) => {
      const { sampleRate, numberOfChannels } = buffer;
      Object.assign(clip, {
        sampleRate,
        numberOfChannels,
        getChannelData: buffer.getChannelData.bind(buffer),
      });
    });
    // `ready` tells of a failure.
    done.catch(() => {});
    this.decoding.push(done);
    this.decoded.set(media, new WeakRef(clip));
    return clip;
  }
}

async function decode(file: StreamedFile): Promise<AudioBuffer> {
  try {
    const bytes = await (typeof file === 'string' ? await fetch(file) : file).arrayBuffer();
    return await new OfflineAudioContext(2, 1, SAMPLE_RATE).decodeAudioData(bytes);
  } catch (cause) {
    const name = typeof file === 'string' ? `The streamed sound ${file}` : 'A streamed sound';
    throw captureError(
      `${name} could not be read for the video (${messageOf(cause)}). Check the connection, or give \`sound: false\`.`,
    );
  }
}
