import { messageOf } from '../../errors';
import type { ImageRequest } from '../../frame/media';
import type { FileSource, LoadContext } from '../source';
import { checkLimit } from './limits';

export interface SiblingOptions {
  /** Gives a buffer, texture or material library by its path from the model. Undefined looks beside the model. */
  readonly locate?: (path: string) => FileSource | undefined;
  /** Loads the model without a texture or material library that cannot be read, with a warning. */
  readonly allowMissing?: boolean;
}

export type TextureSettings = Omit<ImageRequest, 'source'>;

const MAX_WARNINGS = 20;

export const isWebAddress = (path: string): boolean => /^https?:\/\//i.test(path);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A path as an exporter wrote it, in a form that counts from the model. One on its author's disk keeps only its name. */
export function portablePath(written: string): string {
  const path = written.replace(/\\+/g, '/');
  return /^([a-z]:|file:|\/\/)/i.test(path) ? fileNameOf(path) : path.replace(/^(\.\/)+/, '');
}

/** As `Promise.all`, but nothing is left running, and the failure does not depend on which came first. */
export async function allInOrder<T>(jobs: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(jobs);
  return Promise.all(jobs);
}

/** The files that a model refers to, each read and uploaded once, and the warnings of its reader. */
export class ModelFiles {
  readonly warnings = new Set<string>();
  private readonly reads = new Map<string, Promise<Uint8Array>>();
  private readonly textures = new Map<string, Promise<number>>();
  private readonly faults: string[] = [];

  constructor(
    private readonly context: LoadContext,
    /** Undefined for a model that has no folder, such as one from bytes. */
    readonly address: string | URL | undefined,
    private readonly options: SiblingOptions,
  ) {}

  warn(message: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(message);
  }

  /** For a texture or material library that cannot be had: throws, unless the game allows that. */
  lack(error: unknown): void {
    if (!this.options.allowMissing) throw error;
    this.faults.push(messageOf(error).replace(/^i/, 'I'));
  }

  /** In an order that does not depend on the network's. */
  listWarnings(): string[] {
    return [...[...new Set(this.faults)].sort(), ...[...this.warnings].sort()].slice(0, MAX_WARNINGS);
  }

  /** The first of these paths that can be read. A failure names the first. */
  async read(path: string, ...fallbacks: string[]): Promise<Uint8Array> {
    if (!this.reads.has(path)) {
      checkLimit('files beside it', this.reads.size + 1);
      this.reads.set(path, this.fetch(path));
    }
    return this.reads.get(path)!.catch(async (error: unknown) => {
      if (!fallbacks.length) throw error;
      return this.read(fallbacks[0], ...fallbacks.slice(1)).catch(() => Promise.reject(error));
    });
  }

  /** A texture's id, or 0 for one that the model may do without. `name` tells images apart. */
  async texture(name: string, read: () => Promise<Uint8Array>, settings: TextureSettings): Promise<number> {
    const key = JSON.stringify([name, settings]);
    if (!this.textures.has(key)) {
      checkLimit('textures', this.textures.size + 1);
      this.textures.set(key, this.upload(name, read, settings));
    }
    return this.textures.get(key)!.catch((error: unknown) => {
      this.lack(error);
      return 0;
    });
  }

  private async upload(
    name: string,
    read: () => Promise<Uint8Array>,
    settings: TextureSettings,
  ): Promise<number> {
    // A copy, or sending a view to the page would take its whole buffer along.
    const bytes = new Uint8Array(await read());
    try {
      return (await this.context.addTexture({ ...settings, source: { type: 'file', bytes } })).id;
    } catch (cause) {
      throw new Error(`it needs the image ${name}, but ${messageOf(cause)}`, { cause });
    }
  }

  private async fetch(path: string): Promise<Uint8Array> {
    const located = this.options.locate?.(path) ?? (isWebAddress(path) ? path : undefined);
    if (located instanceof Uint8Array) return located;
    if (located !== undefined) {
      return this.context.fetch(located).catch((cause: unknown) => {
        throw new Error(`it needs ${located}, but ${messageOf(cause)}`, { cause });
      });
    }
    if (this.address === undefined) {
      throw new Error(`it needs ${path}, but has no folder to look in. Give model() a URL, or \`locate\`.`);
    }
    // The leading dot keeps a name with a colon from being read as a scheme.
    const url = (path.startsWith('/') ? '' : './') + encodeURI(path).replaceAll('#', '%23');
    return this.context.fetch(url, this.address);
  }
}
