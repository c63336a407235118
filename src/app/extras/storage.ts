import { describe, usageError } from '../../errors';
import {
  StorageChanged,
  type StorageNews,
  StoreRequest,
  type StoredValues,
} from '../../frame/features/stored';
import type { Extra } from '../extra';

/** Keeps the game's resources in `localStorage`. The name tells it from other games on the same site. */
export function browserStorage(name: string): Extra {
  if (typeof name !== 'string' || !name) {
    throw usageError(
      `browserStorage() got ${describe(name)} as its name. Give one, as in storage({ name: 'my-game', keep }) in the game, ` +
        "or browserStorage('my-game') on a page that lists it.",
    );
  }
  const prefix = `tandem/${encodeURIComponent(name)}/`;
  /** What the browser refused, which then lasts for as long as the page does. */
  const unsaved = new Map<string, string>();

  /** By key, the text that the game was last told or asked to store, and the tick from which it has known that. */
  const known = new Map<string, { text: string | null; tick: number }>();
  /** Whether the game may not know what is stored. However much happens before the next tick, it is told once. */
  let hasNews = false;

  function read(): StorageNews {
    const values: StoredValues = {};
    let works = true;
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(prefix)) values[key.slice(prefix.length)] = localStorage.getItem(key);
      }
    } catch {
      works = false;
    }
    return {
      values: { ...values, ...Object.fromEntries(unsaved) },
      complete: true,
      works: works && !unsaved.size,
    };
  }

  function textOf(key: string): string | null {
    try {
      return unsaved.get(key) ?? localStorage.getItem(prefix + key);
    } catch {
      return null;
    }
  }

  /** All that is stored or, unless `complete`, what of it the game does not know. */
  function takeNews(tick: number, complete: boolean): StorageNews {
    const { values: stored, works } = read();
    const values: StoredValues = {};
    for (const key of new Set([...known.keys(), ...Object.keys(stored)])) {
      const text = stored[key] ?? null;
      if (!complete && text === known.get(key)?.text) continue;
      values[key] = text;
      known.set(key, { text, tick });
    }
    hasNews = false;
    return { values, complete, works };
  }

  function write(values: StoredValues, tick: number): void {
    const worked = !unsaved.size;
    for (const [key, text] of Object.entries(values)) {
      const before = known.get(key) ?? { text: null, tick: 0 };
      // A change that was made in ignorance of another tab's must not undo that.
      if (tick < before.tick) continue;
      if (textOf(key) === before.text) unsaved.set(key, text!);
      else hasNews = true;
      known.set(key, { text, tick: before.tick });
    }
    for (const [key, text] of unsaved) {
      try {
        localStorage.setItem(prefix + key, text);
        unsaved.delete(key);
      } catch {
        // Blocked or full: it is tried again with the next change, and the game is told.
      }
    }
    hasNews ||= worked !== !unsaved.size;
  }

  return {
    name: 'storage',
    params: () => ({ stored: takeNews(0, true) }),
    attach(app, signal) {
      app.on(StoreRequest, ({ values, tick }) => write(values, tick));
      const onOtherTab = ({ key, storageArea }: StorageEvent): void => {
        if (storageArea !== localStorage || (key !== null && !key.startsWith(prefix))) return;
        if (key !== null) unsaved.delete(key.slice(prefix.length));
        hasNews = true;
      };
      window.addEventListener('storage', onOtherTab, { signal });
      // A page in the browser's back-and-forward cache hears nothing.
      window.addEventListener('pageshow', ({ persisted }) => (hasNews ||= persisted), { signal });
    },
    beforeTick(app, tick, travelled) {
      // Another time has other values, and building on those would overwrite a better score.
      if (hasNews || travelled) app.send(StorageChanged, takeNews(tick, travelled));
    },
  };
}
