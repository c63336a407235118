import { notLoaded } from '../errors';

/** Waits for code that is downloaded on demand. */
export function loadPart<Module>(what: string, loading: Promise<Module>, hint = ''): Promise<Module> {
  return loading.catch((cause: unknown) => {
    throw new Error(notLoaded(what, cause) + hint, { cause });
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
