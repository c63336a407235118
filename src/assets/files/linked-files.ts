import { messageOf } from '../../errors';
import type { ImageRequest, ImageSource } from '../../frame/media';
import { groupBy } from '../../math/group-by';
import type { ImageAsset } from '../image';

import type { FileSource, LoadContext, Texture } from '../source';
import { withoutExif } from './exif';
import { fileNameOf, hasFolder, isAddress } from './paths';

/** Files by their paths, of which the name alone is enough. An image may be an asset, such as `pixels()`. */
export type FileTable = Readonly<Record<string, FileSource | ImageAsset>>;
export type TextureSettings = Omit<ImageRequest, 'source'>;

/** For images that browsers cannot decode. It returns undefined for all others. */
export type Transcoder = (bytes: Uint8Array, settings: TextureSettings) => Promise<ImageSource> | undefined;

const MAX_FILES = 4096;

export const isImageAsset = (file: FileSource | ImageAsset): file is ImageAsset =>
  typeof file === 'object' && file !== null && 'load' in file;

const foldCase = (name: string): string => name.normalize().toLowerCase();

function checkCount(files: number): void {
  if (files > MAX_FILES)
    throw new Error(`it needs more than the limit of ${MAX_FILES} files. Pack its images into fewer.`);
}

/** The files that a sheet, a map or a model refers to. Each image is uploaded once. */
export class LinkedFiles {
  private readonly textures = new Map<string, Promise<Texture>>();
  /** The table's keys by their file names. */
  private readonly keys: Map<string, string[]>;
  private count = 0;

  constructor(
    private readonly context: LoadContext,
    readonly own: FileSource,
    private readonly table: FileTable = {},
    private readonly transcode?: Transcoder,
  ) {
    this.keys = groupBy(Object.keys(table), (key) => foldCase(fileNameOf(key)));
  }

  async read(path: string): Promise<Uint8Array> {
    checkCount(++this.count);
    const { context, own } = this;
    const listed = this.find(path) ?? (isAddress(path) ? path : undefined);
    if (listed === path && isAddress(path) && !URL.canParse(path))
      throw new Error(`it needs ${path}, which is not a valid address. Correct it.`);
    if (listed instanceof Uint8Array) {
      context.fingerprint?.(listed);
      return listed;
    }
    if (listed !== undefined) {
      if (isImageAsset(listed)) throw new Error(`it needs ${path}, but \`files\` has an image by that name.`);
      return context.fetch(listed).catch((cause: unknown) => {
        throw new Error(`it needs ${path}, but ${messageOf(cause)}`, { cause });
      });
    }
    if (!hasFolder(own)) {
      throw new Error(`it needs ${path}, which is not among the files that came with it. Add it to them.`);
    }
    // The leading dot keeps a name with a colon from being read as a scheme.
    const url = path.split('/').map(encodeURIComponent).join('/').replaceAll('%40', '@');
    return context.fetch(path.startsWith('/') ? url : `./${url}`, own);
  }

  /** `read` is for an image that is not simply the file at `path`, which then only tells images apart. */
  texture(path: string, settings: TextureSettings, read?: () => Promise<Uint8Array>): Promise<Texture> {
    const key = JSON.stringify([path, settings]);
    if (!this.textures.has(key)) {
      checkCount(this.textures.size + 1);
      this.textures.set(key, this.upload(path, settings, read));
    }
    return this.textures.get(key)!;
  }

  private async upload(
    path: string,
    settings: TextureSettings,
    read?: () => Promise<Uint8Array>,
  ): Promise<Texture> {
    const listed = !read && this.find(path);
    if (listed && isImageAsset(listed)) return listed.load(this.context);
    // UVs, frames and tiles address the pixels as they are stored. It must also be a copy, or sending a view to the
    // page would take its whole buffer along.
    const bytes = withoutExif(await (read?.() ?? this.read(path)));
    try {
      const transcoded = this.transcode?.(bytes, settings);
      const source: ImageSource = transcoded ? await transcoded : { type: 'file', bytes };
      return await this.context.addTexture({ ...settings, source });
    } catch (cause) {
      throw new Error(`it needs the image ${path}, but ${messageOf(cause)}`, { cause });
    }
  }

  /** The entry whose path ends most like this one. Letter case only settles a tie. */
  private find(path: string): FileTable[string] | undefined {
    const name = fileNameOf(path);
    const steps = foldCase(path).split('/').reverse();
    const scored = (this.keys.get(steps[0]) ?? [])
      .flatMap((key) => {
        const own = foldCase(key).split('/').reverse();
        let score = 0;
        while (score < own.length && own[score] === steps[score]) score++;
        // A namesake in another folder is another file.
        if ([own[score], steps[score]].every((step) => step && !/^\.\.?$/.test(step))) return [];
        const isWhole = own.slice(score).every((step) => step === '.');
        return { key, score: score * 4 + Number(fileNameOf(key) === name) * 2 + Number(isWhole) };
      })
      .sort((a, b) => b.score - a.score);
    if (scored.length > 1 && scored[0].score === scored[1].score) {
      throw new Error(
        `it needs ${path}, which could be ${scored[0].key} or ${scored[1].key} in \`files\`. Rename one.`,
      );
    }
    return scored.length ? this.table[scored[0].key] : undefined;
  }
}
