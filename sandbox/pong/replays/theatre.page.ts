import type { PlayOptions } from 'tandem-engine/page';
import { onClick, onKeys } from '../keys.page';
import { ReplayLeft } from '../messages';
import type { PongApp } from '../recording/offer.page';
import { type PadActions, connectedPads, hearPads } from './pad.page';
import './style.css';

const CONTROLS = `
  <div id="theatre" role="toolbar" aria-label="Replay">
    <strong></strong>
    <button id="replay-pause"><kbd>P</kbd><kbd class="pad">A</kbd> <span></span></button>
    <button id="replay-mute"><kbd>M</kbd><kbd class="pad">X</kbd> <span></span></button>
    <button id="replay-leave"><kbd>ESC</kbd><kbd class="pad">B</kbd> LEAVE</button>
  </div>`;

/** Shows replays. The game hears no input during one, so its controls are the page's. */
export class Theatre {
  hasEnded = false;
  /** The visitor's own game, which takes the place of the replay afterwards. */
  private own: object | undefined;
  private readonly padActions: PadActions;

  constructor(
    private readonly app: PongApp,
    private readonly onLeft: () => void,
    fail: (error: Error) => void,
  ) {
    document.body.insertAdjacentHTML('beforeend', CONTROLS);
    const during = (action: () => unknown) => async (): Promise<void> => {
      if (!app.playback) return;
      try {
        await action();
      } catch (error) {
        fail(error as Error);
      }
      this.paint();
    };
    const pause = during(() => (app.paused ? app.resume() : app.pause()));
    const mute = during(() => (app.volume = app.volume ? 0 : 1));
    const leave = during(() => this.leave(false));
    const play = during(() => this.leave(true));
    const goOn = (): unknown => (this.hasEnded ? play() : pause());
    const fullscreen = during(() => app.toggleFullscreen(document.documentElement));
    onKeys(app, {
      Enter: goOn,
      NumpadEnter: goOn,
      Space: goOn,
      KeyP: pause,
      KeyM: mute,
      KeyF: fullscreen,
      Escape: leave,
    });
    this.padActions = { A: goOn, Start: goOn, X: mute, B: leave };
    addEventListener('gamepadconnected', () => app.playback && this.paint());
    app.canvas.addEventListener('click', goOn);
    onClick('#replay-pause', pause);
    onClick('#replay-mute', mute);
    onClick('#replay-leave', leave);
    app.subscribe(() => app.playback && this.paint());
  }

  /** Resolves at the replay's end, or when it is left. */
  async show(source: File | string, options?: PlayOptions): Promise<void> {
    const { app } = this;
    const isFirst = !app.playback;
    const { muted } = app.view;
    if (isFirst) this.own = await app.snapshot();
    const playback = await app.playReplay(source, options);
    if (isFirst) app.volume = muted ? 0 : 1;
    void hearPads(this.padActions, () => app.playback === playback);
    this.hasEnded = false;
    Object.assign(document.body.dataset, { state: 'ready', showing: 'replay' });
    this.paint();
    await playback.ended;
    if (app.playback !== playback) return;
    this.hasEnded = true;
    document.body.dataset.state = 'ended';
    this.paint();
  }

  private async leave(plays: boolean): Promise<void> {
    const { app, own } = this;
    if (!own) return;
    this.own = undefined;
    await app.restore(own);
    // One tick first, in which storage tells the game what it had kept.
    await app.step();
    app.send(ReplayLeft, { plays, muted: !app.volume });
    this.onLeft();
    await app.step();
    app.volume = 1;
    app.resume();
    this.hasEnded = false;
    Object.assign(document.body.dataset, { state: 'ready', showing: 'game' });
    const address = new URL(location.href);
    address.searchParams.delete('replay');
    history.replaceState(null, '', address);
  }

  private paint(): void {
    const { app, hasEnded } = this;
    const find = (selector: string): HTMLElement => document.querySelector(`#theatre ${selector}`)!;
    const hasPad = document
      .querySelector('#theatre')!
      .classList.toggle('has-pad', connectedPads().length > 0);
    find('strong').textContent = hasEnded
      ? `END OF THE REPLAY · ${hasPad ? 'A' : 'ENTER'} OR TAP TO PLAY`
      : 'REPLAY';
    find('#replay-pause span').textContent = app.paused ? 'RESUME' : 'PAUSE';
    find('#replay-mute span').textContent = app.volume ? 'MUTE' : 'UNMUTE';
    find('#replay-pause').hidden = hasEnded;
    // A run that began muted has no sound to switch.
    find('#replay-mute').hidden = hasEnded || app.view.muted;
  }
}
