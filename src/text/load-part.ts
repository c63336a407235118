import { messageOf } from '../errors';

/** Waits for code that is downloaded on demand. A browser's own message would not say what it was for. */
export function loadPart<Module>(what: string, loading: Promise<Module>, hint = ''): Promise<Module> {
  return loading.catch((cause: unknown) => {
    const remedy = 'Check the connection, and that the whole build is published.';
    throw new Error(`${what} did not load (${messageOf(cause)}). ${remedy}${hint}`, { cause });
  });
}
