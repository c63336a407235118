import { type App, showError } from 'tandem-engine/page';
import { typeOf } from './file-type.page';
import type { Kind, ViewedFile } from './kind';

const modules = import.meta.glob<Kind>('./kinds/*/kind.page.ts', { import: 'default', eager: true });
// These come last, since those that are dropped with another file are its textures or its parts.
const LAST = ['data', 'svg', 'png'];
const rankOf = ({ extensions }: Kind): number => LAST.indexOf(extensions[0]);
const kinds = Object.values(modules).sort((a, b) => rankOf(a) - rankOf(b));
const hint = `Drop a file here, with any that it needs: ${kinds
  .flatMap((kind) => kind.extensions)
  .filter((type) => type !== 'data')
  .join(', ')}.`;
const caption = document.querySelector('output')!;
let shown: Promise<App | void> = Promise.resolve();
let droppedUrls: string[] = [];

async function open(files: readonly ViewedFile[]): Promise<App | void> {
  delete document.body.dataset.state;
  const types = await Promise.all(files.map(typeOf));
  for (const kind of kinds) {
    const type = kind.extensions.find((extension) => types.includes(extension));
    if (!type) continue;
    const file = files[types.indexOf(type)];
    caption.textContent = file.name;
    // A failure is already on the page.
    return kind.open(file, type).catch(() => {});
  }
  document.body.dataset.state = 'error';
  const names = files.map(({ name }) => name).join(', ');
  showError(document.querySelector('canvas')!, {
    name: '',
    message: `The viewer cannot show ${names}. ${hint}`,
  });
}

function show(files: readonly ViewedFile[]): void {
  shown = shown.then((app) => {
    app?.destroy();
    return open(files);
  });
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (!dropped.length) return;
  droppedUrls.forEach(URL.revokeObjectURL);
  droppedUrls = dropped.map((file) => URL.createObjectURL(file));
  const siblings = Object.fromEntries(dropped.map(({ name }, i) => [name, droppedUrls[i]]));
  show(dropped.map(({ name }, i) => ({ name, url: droppedUrls[i], siblings })));
});

const url = new URLSearchParams(location.search).get('url');
caption.textContent = hint;
if (url) show([{ name: url.replace(/[?#].*/s, '').replace(/.*\//s, ''), url, siblings: {} }]);
else document.body.dataset.state = 'ready';
