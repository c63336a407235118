import type { HeldFile } from './gather-files.page';

const urls = import.meta.glob<string>('../platformer/assets/meadow*', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

/** The platformer's first level. */
export const SAMPLE: HeldFile[] = Object.entries(urls).map(([path, url]) => ({
  path: path.split('/').at(-1)!,
  url: new URL(url, location.href).href,
}));
