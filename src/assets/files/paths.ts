import type { FileSource } from '../source';

export const isAddress = (path: string): boolean => /^(https?:\/\/|data:)/i.test(path);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A path as an exporter wrote it, in a form that counts from the model. One on its author's disk keeps only its name. */
export function portablePath(written: string): string {
  const path = written.replace(/\\+/g, '/');
  return /^([a-z]:|file:|\/\/)/i.test(path) ? fileNameOf(path) : path.replace(/^(\.\/)+/, '');
}

/** A path that is written in the file `from`, as it counts from the asset's own file. */
export function linkedPath(written: string, from: string): string {
  if (isAddress(written)) return written;
  const path = portablePath(written.trim());
  if (isAddress(from)) return URL.canParse(path, from) ? new URL(path, from).href : path;
  const steps: string[] = [];
  for (const step of (path.startsWith('/') ? path : folderOf(from) + path).split('/')) {
    if (step === '..' && steps.length && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** False for bytes, and for the URLs that stand for bytes. */
export const hasFolder = (file: FileSource): file is string | URL =>
  !(file instanceof Uint8Array) && !/^(blob|data):/i.test(String(file));

/** The name of the file that a URL leads to, without its escapes; empty if it has none. */
export function fileNameIn(file: FileSource): string {
  if (!hasFolder(file)) return '';
  const name = fileNameOf(String(file).replace(/[?#].*/s, ''));
  // Unlike decodeURIComponent, this leaves a stray % as it is.
  return new URLSearchParams(`n=${name.replace(/[+&]/g, encodeURIComponent)}`).get('n')!;
}
