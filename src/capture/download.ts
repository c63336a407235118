import { usageError } from '../errors';
import type { Video } from './options';

/** The browser reads the file some time after the click, and does not say when it has. */
const URL_LIFE_MS = 60_000;

/** Has the browser save a video or a screenshot. The name gets the file's extension, unless it has that. */
export function download(file: Video | Blob, name = 'video'): void {
  const blob = file instanceof Blob ? file : file?.blob;
  if (!blob) {
    throw (
      (file as Video | undefined)?.error ??
      usageError(
        'download() got nothing to save. Give a screenshot, or a video that did not go `to` a stream.',
      )
    );
  }
  const extension = blob.type && `.${blob.type.split(/[/;]/)[1]}`;
  const link = document.createElement('a');
  link.download = name.toLowerCase().endsWith(extension) ? name : name + extension;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
}
