import { usageError } from '../errors';

/** The browser reads the file some time after the click, and does not say when it has. */
const URL_LIFE_MS = 60_000;

/** A finished video of 'tandem-engine/capture'. */
interface Video {
  readonly blob?: Blob | null;
  readonly error?: Error | null;
}

function blobOf(file: Uint8Array | Blob | Video): Blob {
  if (file instanceof Blob) return file;
  if (file instanceof Uint8Array) return new Blob([file.slice()]);
  if (file?.blob) return file.blob;
  throw (
    file?.error ??
    usageError(
      'download() got nothing to save. Give bytes, a Blob, or a video that did not go `to` a stream.',
    )
  );
}

/** Has the browser save a replay, a save, a screenshot or a video. The last two add their extension to the name. */
export function download(file: Uint8Array | Blob | Video, name = 'download'): void {
  const blob = blobOf(file);
  const extension = blob.type && `.${blob.type.split(/[/;]/)[1]}`;
  const link = document.createElement('a');
  link.download = name.toLowerCase().endsWith(extension) ? name : name + extension;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
}
