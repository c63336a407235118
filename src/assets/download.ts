import { messageOf } from '../errors';

const MAX_FILE_BYTES = 512 * 1024 * 1024;
/** Milliseconds. A timer with a longer delay fires at once. */
const LONGEST_DELAY = 0x7fffffff;

/** Restarts the patience of each request that has no answer yet: the browser may be holding it behind the others. */
const unanswered = new Set<() => void>();

/** Fetches a file, and gives up when no byte has come for `stallSeconds`. */
export async function download(
  url: URL,
  onProgress: (fraction: number) => void,
  stallSeconds: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const abort = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expectMore = (): void => {
    clearTimeout(timer);
    const stalled = `the server sent nothing for ${stallSeconds} s. Check the connection, or raise \`timeout\`.`;
    timer = setTimeout(() => abort.abort(new Error(stalled)), Math.min(stallSeconds * 1000, LONGEST_DELAY));
  };
  const cancel = (): void => abort.abort(signal?.reason);
  try {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    expectMore();
    unanswered.add(expectMore);
    const response = await fetch(url, { signal: abort.signal });
    unanswered.delete(expectMore);
    if (!response.ok)
      throw new Error(`the server answered ${response.status}. ${remedyFor(response.status)}`);
    const expected = Number(response.headers.get('content-length'));
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let received = 0;
    for (const reader = response.body?.getReader(); reader;) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      received += value.length;
      if (Math.max(received, expected) > MAX_FILE_BYTES) {
        throw new Error('it is larger than the limit of 512 MB. Split or compress it.');
      }
      expectMore();
      for (const restart of unanswered) restart();
      onProgress(expected ? Math.min(1, received / expected) : 0);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Error(
      `the request failed (${messageOf(error)}). Check the connection; a file on another origin needs CORS headers.`,
      { cause: error },
    );
  } finally {
    clearTimeout(timer);
    unanswered.delete(expectMore);
    signal?.removeEventListener('abort', cancel);
    abort.abort();
  }
}

function remedyFor(status: number): string {
  if (status >= 500 || status === 429) return 'The fault is on the server; try again later.';
  return 'Check the path, and that the file is published.';
}

/** A server that answers every unknown path with the app's own page would otherwise look like a bad decoder. */
export function refuseWebPage(bytes: Uint8Array): Uint8Array {
  if (!bytes.length) throw new Error('the file is empty. Export it again.');
  if (
    /^\s*(<!--((?!-->).)*-->\s*)*<(!doctype html|html|head|script)\b/is.test(
      new TextDecoder().decode(bytes.subarray(0, 512)),
    )
  ) {
    throw new Error(
      'the server answered with an HTML page, as dev servers do for a path that does not exist. ' +
        "Check the path and its letter case, or write new URL('./file', import.meta.url).",
    );
  }
  return bytes;
}
