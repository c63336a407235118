import { messageOf } from '../errors';

/** Waits for code that is downloaded on demand. A browser's own message would not say what it was for. */
export function loadPart<Module>(what: string, loading: Promise<Module>, hint = ''): Promise<Module> {
  return loading.catch((cause: unknown) => {
    const remedy = 'Check the connection, and that the whole build is published.';
    throw new Error(`${what} did not load (${messageOf(cause)}). ${remedy}${hint}`, { cause });
  });
}

/**
 * Shares one `import()` among all callers, as a module with a top-level `await` needs: before Safari 27, a second
 * import of it resolves before the module has run. After a failure, the next call tries again.
 */
export function importOnce<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
