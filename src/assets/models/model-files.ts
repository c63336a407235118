import { messageOf } from '../../errors';
import type { LinkedFiles, TextureSettings } from '../files/linked-files';

const MAX_WARNINGS = 20;

/** The files that a model refers to, some of which it may do without, and the warnings of its reader. */
export class ModelFiles {
  private readonly warnings = new Set<string>();
  private readonly reads = new Map<string, Promise<Uint8Array>>();
  private readonly faults: string[] = [];

  constructor(
    readonly linked: LinkedFiles,
    private readonly allowMissing = false,
  ) {}

  warn(message: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(message);
  }

  /** For a texture or material library that cannot be had: throws, unless the game allows that. */
  lack(error: unknown): void {
    if (!this.allowMissing) throw error;
    this.faults.push(messageOf(error).replace(/^i/, 'I'));
  }

  /** In an order that does not depend on the network's. */
  listWarnings(): string[] {
    return [...[...new Set(this.faults)].sort(), ...[...this.warnings].sort()].slice(0, MAX_WARNINGS);
  }

  /** The first of these paths that can be read. A failure names the first. */
  read(path: string, ...fallbacks: string[]): Promise<Uint8Array> {
    if (!this.reads.has(path)) this.reads.set(path, this.linked.read(path));
    return this.reads.get(path)!.catch((error: unknown) => {
      if (!fallbacks.length) throw error;
      return this.read(fallbacks[0], ...fallbacks.slice(1)).catch(() => Promise.reject(error));
    });
  }

  /** A texture's id, or 0 for one that the model may do without. `name` tells images apart. */
  texture(name: string, read: () => Promise<Uint8Array>, settings: TextureSettings): Promise<number> {
    return this.linked.texture(name, settings, read).then(
      ({ id }) => id,
      (error: unknown) => {
        this.lack(error);
        return 0;
      },
    );
  }
}
