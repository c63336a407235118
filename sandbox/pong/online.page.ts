import { type App, type OnlineOptions, createRoomCode } from 'tandem-engine/page';
import { GoTo, Invitation, ShareLink } from './messages';
import { notify } from './recording/notice.page';

const CODE_FORM = `
  <dialog id="code">
    <form method="dialog">
      <label>Your friend's code <input name="code" required maxlength="32" autocomplete="off" autocapitalize="characters" /></label>
      <button value="join">JOIN</button>
      <button value="cancel" formnovalidate>CANCEL</button>
    </form>
  </dialog>`;

/** `?online=CODE` joins that room, and `?online` alone any match. `latency` and `name` may go with them. */
export function wantedMatch(): OnlineOptions | undefined {
  const query = new URLSearchParams(location.search);
  if (!query.has('online')) return undefined;
  return {
    room: query.get('online') || undefined,
    name: query.get('name') ?? undefined,
    latency: Number(query.get('latency')),
  };
}

const addressOf = (room: string | undefined): string =>
  location.origin + location.pathname + (room === undefined ? '' : `?online=${encodeURIComponent(room)}`);

/** A match is an address, so that going into one, reloading it and passing it on are all the same thing. */
export function offerOnline(app: App): void {
  document.body.insertAdjacentHTML('beforeend', CODE_FORM);
  const dialog = document.querySelector<HTMLDialogElement>('#code')!;
  const go = (room: string | undefined): Promise<void> =>
    app.leave().finally(() => location.assign(addressOf(room)));
  dialog.addEventListener(
    'close',
    () => dialog.returnValue === 'join' && go(dialog.querySelector('input')!.value),
  );

  app.on(GoTo, (place) => {
    if (place !== 'askForCode')
      return go({ title: undefined, newRoom: createRoomCode(), quickMatch: '' }[place]);
    dialog.returnValue = '';
    dialog.showModal();
  });
  app.on(ShareLink, () => share(addressOf(app.net.room)));
  if (app.net.room) app.send(Invitation, addressOf(app.net.room));
  // The browser may bring a page back just as it was left, with its match over.
  addEventListener(
    'pageshow',
    ({ persisted }) => persisted && app.net.status !== 'offline' && location.reload(),
  );
}

async function share(url: string): Promise<void> {
  try {
    if (matchMedia('(pointer: coarse)').matches && navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    notify('THE LINK IS COPIED');
  } catch (error) {
    // An insecure page has no clipboard.
    if ((error as Error).name !== 'AbortError') prompt('Copy this link:', url);
  }
}
