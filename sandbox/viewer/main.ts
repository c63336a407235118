import { type App, hideError, showError } from 'tandem-engine/page';
import { type HeldFile, chosenFiles, droppedFiles } from './gather-files.page';
import { SAMPLE } from './sample.page';
import {
  TYPES,
  type TypedFile,
  kindOf,
  mayBePartOf,
  nameFilesIn,
  nameOf,
  showable,
  withSiblings,
  withTypes,
} from './shelf.page';

const KNOWN = `It shows these: ${TYPES.filter((type) => type !== 'data').join(', ')}.`;
const KEPT = 'Drop or choose what is missing. The viewer keeps the files that it has.';
const MOST_NAMED = 5;

const { body } = document;
const caption = document.querySelector('output')!;
const help = document.querySelector('#help')!;
const chooser = document.querySelector('select')!;

let files: TypedFile[] = [];
let app: App | undefined;
/** The file on show, while it lacks one that it needs. */
let incomplete: TypedFile | undefined;
let queue = Promise.resolve();

/** Runs after the work before it, and shows what it throws. */
function inTurn(work: () => Promise<void>): void {
  queue = queue.then(async () => {
    delete body.dataset.state;
    body.toggleAttribute('data-used', true);
    await work().catch((error: Error) => {
      const message = nameFilesIn(error.message, files);
      showError(document.querySelector('canvas')!, {
        name: '',
        message: incomplete ? `${message}\n\n${KEPT}` : message,
      });
      body.dataset.state = 'error';
    });
  });
}

async function show(file: TypedFile | undefined): Promise<void> {
  app?.destroy();
  app = incomplete = undefined;
  // A canvas that has shown a flat file has no depth buffer for a model.
  const used = document.querySelector('canvas')!;
  hideError(used);
  used.replaceWith(document.createElement('canvas'));
  caption.textContent = file ? nameOf(file) : '';
  help.textContent = '';
  if (!file) {
    const names = files.slice(0, MOST_NAMED).map(nameOf).join(', ') || 'an empty folder';
    throw new Error(
      `The viewer cannot show ${names}${files.length > MOST_NAMED ? ' or the rest' : ''}. ${KNOWN}`,
    );
  }
  chooser.value = file.path;
  const kind = kindOf(file.type)!;
  const noteLack = (text: string): void => void (incomplete = /\bit needs /i.test(text) ? file : undefined);
  app = await kind.open(withSiblings(file, files), file.type).catch((error: Error) => {
    noteLack(error.message);
    throw error;
  });
  // A model may show without its materials.
  noteLack(caption.textContent);
  help.textContent = incomplete ? KEPT : (kind.help ?? '');
}

/** Shows new files, or adds them to the earlier ones if they may be what the file on show lacks. */
async function take(gathered: readonly HeldFile[]): Promise<void> {
  const added = await withTypes(gathered);
  const owner = incomplete;
  const isMore = owner && added.every((file) => file.path === owner.path || mayBePartOf(owner, file));
  const paths = new Set(added.map(({ path }) => path));
  const kept = isMore ? files.filter(({ path }) => !paths.has(path)) : [];
  for (const { url, path } of files) if (!isMore || paths.has(path)) URL.revokeObjectURL(url);
  files = [...kept, ...added];

  const choices = showable(files);
  chooser.replaceChildren(...choices.map(({ path }) => new Option(path, path)));
  chooser.hidden = choices.length < 2;
  await show((isMore && choices.find(({ path }) => path === owner.path)) || choices[0]);
}

function receive(gathering: Promise<readonly HeldFile[]>): void {
  // It may fail before its turn has come.
  gathering.catch(() => {});
  inTurn(async () => take(await gathering));
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files.length) receive(droppedFiles(event.dataTransfer));
});
for (const button of document.querySelectorAll<HTMLElement>('[data-choose]')) {
  const input = document.querySelector<HTMLInputElement>(`#${button.dataset.choose}`)!;
  button.onclick = () => {
    // Otherwise Space and Enter would go on working the button.
    button.blur();
    input.click();
  };
  input.onchange = () => {
    if (input.files?.length) receive(chosenFiles([...input.files]));
    // So that the same file can be chosen again.
    input.value = '';
  };
}
document.querySelector<HTMLElement>('#sample')!.onclick = () => inTurn(() => take(SAMPLE));
chooser.onchange = () => {
  const { value } = chooser;
  inTurn(() => show(files.find(({ path }) => path === value)));
};
document.querySelector('#types')!.textContent = KNOWN;

const url = new URLSearchParams(location.search).get('url');
if (url) inTurn(() => take([{ path: url.replace(/[?#].*/s, '').replace(/.*\//s, ''), url }]));
else body.dataset.state = 'ready';
