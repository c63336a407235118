import type { Sampling } from '../../frame/media';
import type { Fields } from '../files/fields';
import type { LinkedFiles } from '../files/linked-files';
import { linkedPath } from '../files/paths';
import { imageSettings } from '../image';
import type { Texture } from '../source';
import { openDocument } from './documents';
import { Budget } from './limits';
import { readColor } from './properties';

export type MapSampling = Partial<Pick<Sampling, 'filter' | 'mipmaps'>>;

/** The documents and images that a map leads to. Paths count from the file in which they are written. */
export class MapFiles {
  constructor(
    private readonly files: LinkedFiles,
    private readonly sampling: MapSampling,
    readonly budget = new Budget(),
    /** The maps of a world share these. */
    private readonly documents = new Map<string, Promise<Fields>>(),
  ) {}

  document(owner: Fields, key: string, kind: 'tileset' | 'template'): Promise<Fields> {
    const path = linkedPath(owner.text(key), owner.file);
    const known =
      this.documents.get(kind + path) ??
      this.files.read(path).then((bytes) => openDocument(bytes, kind, path));
    this.documents.set(kind + path, known);
    return known;
  }

  async image(owner: Fields): Promise<Texture | undefined> {
    const written = owner.text('image', '');
    if (!written) return undefined;
    const { filter = 'nearest', mipmaps } = this.sampling;
    const key = readColor(owner, 'transparentcolor');
    return this.files.texture(linkedPath(written, owner.file), {
      ...imageSettings({ filter, mipmaps }),
      ...(key && { transparent: parseInt(key.slice(1, 7), 16) }),
    });
  }
}
