import { describe, usageError } from '../../errors';
import { StorageChanged, type StorageNews, StoreRequest, type StoredValues } from '../../frame/stored';
import type { Extra } from '../extra';

/** Keeps the game's resources in `localStorage`. The name tells it from other games on the same site. */
export function browserStorage(name: string): Extra {
  if (typeof name !== 'string' || !name) {
    throw usageError(
      `browserStorage() got ${describe(name)} as its name. Give one, as in browserStorage('my-game').`,
    );
  }
  const prefix = `tandem/${encodeURIComponent(name)}/`;
  /** What the browser refused, which then lasts for as long as the page does. */
  const unsaved = new Map<string, string>();

  function read(): StorageNews {
    const values: StoredValues = {};
    let works = !unsaved.size;
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(prefix)) values[key.slice(prefix.length)] = localStorage.getItem(key);
      }
    } catch {
      works = false;
    }
    return { values: { ...values, ...Object.fromEntries(unsaved) }, complete: true, works };
  }

  function write(values: StoredValues): void {
    for (const [key, text] of Object.entries(values)) unsaved.set(key, text!);
    for (const [key, text] of unsaved) {
      try {
        localStorage.setItem(prefix + key, text);
        unsaved.delete(key);
      } catch {
        // Blocked or full: it is tried again with the next change, and the game is told.
      }
    }
  }

  return {
    params: () => ({ stored: read() }),
    attach(app, signal) {
      const tell = (values: StoredValues): void =>
        app.send(StorageChanged, { values, complete: false, works: !unsaved.size });
      app.on(StoreRequest, (values) => {
        // A replay's requests come this far only with the error that ends it.
        if (app.playback && app.error) return;
        const worked = !unsaved.size;
        write(values);
        if (worked !== !unsaved.size) tell({});
      });
      const onOtherTab = ({ key, newValue, storageArea }: StorageEvent): void => {
        if (storageArea !== localStorage) return;
        if (key === null) app.send(StorageChanged, read());
        else if (key.startsWith(prefix)) tell({ [key.slice(prefix.length)]: newValue });
      };
      window.addEventListener('storage', onOtherTab, { signal });
    },
    // Another time has other values, and building on those would overwrite a better score.
    resume: (app) => app.send(StorageChanged, read()),
  };
}
