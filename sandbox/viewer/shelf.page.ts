import { typeOf } from './file-type.page';
import type { HeldFile } from './gather-files.page';
import type { Kind, ViewedFile } from './kind';

const modules = import.meta.glob<Kind>('./kinds/*/kind.page.ts', { import: 'default', eager: true });
// These come last, since those that are dropped with another file are its textures or its parts.
const LAST = ['data', 'svg', 'png'];
const rankOf = ({ extensions }: Kind): number => LAST.indexOf(extensions[0]);
const kinds = Object.values(modules).sort((a, b) => rankOf(a) - rankOf(b));

/** What the viewer shows. Of files that come together, it shows the one whose type is earliest here. */
export const TYPES = kinds.flatMap((kind) => kind.extensions);
export const kindOf = (type: string): Kind | undefined =>
  kinds.find((kind) => kind.extensions.includes(type));

export interface TypedFile extends HeldFile {
  readonly type: string;
}

export const nameOf = ({ path }: HeldFile): string => path.split('/').at(-1)!;

export function withTypes(files: readonly HeldFile[]): Promise<TypedFile[]> {
  return Promise.all(files.map(async (file) => ({ ...file, type: await typeOf(nameOf(file), file.url) })));
}

/** The files that can be shown, the likeliest first. */
export function showable(files: readonly TypedFile[]): TypedFile[] {
  const depthOf = ({ path }: HeldFile): number => path.split('/').length;
  return files
    .filter(({ type }) => TYPES.includes(type))
    .sort(
      (a, b) =>
        TYPES.indexOf(a.type) - TYPES.indexOf(b.type) ||
        depthOf(a) - depthOf(b) ||
        a.path.localeCompare(b.path, 'en', { numeric: true }),
    );
}

/** Whether a file is of a sort that `owner` may need, and so is no new thing to show. */
export function mayBePartOf(owner: TypedFile, { type }: TypedFile): boolean {
  const kind = kindOf(type);
  const parts = ['tsx', 'tsj', 'tx', 'tj', ...(owner.type === 'world' ? ['tmx', 'tmj'] : [])];
  return !kind || rankOf(kind) >= 0 || parts.includes(type);
}

/** Gives the others by their paths from this file, which tells namesakes in different folders apart. */
export function withSiblings(file: HeldFile, files: readonly HeldFile[]): ViewedFile {
  const folder = file.path.split('/').slice(0, -1);
  const fromFile = (path: string): string => {
    const steps = path.split('/');
    let common = 0;
    while (common < folder.length && folder[common] === steps[common]) common++;
    return '../'.repeat(folder.length - common) + steps.slice(common).join('/');
  };
  // A file from an address finds its neighbours there.
  const others = files.filter((other) => other !== file || other.url.startsWith('blob:'));
  const siblings = Object.fromEntries(others.map(({ path, url }) => [fromFile(path), url]));
  return { name: nameOf(file), url: file.url, siblings };
}

/** Puts files' names in place of the addresses that the browser made up for them. */
export function nameFilesIn(message: string, files: readonly HeldFile[]): string {
  return message
    .replace(/blob:\S*?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, (url) => {
      return files.find((file) => file.url === url)?.path ?? 'a file';
    })
    .replace(/ "(shown|picture)" from /, ' ');
}
