import { download } from '../../../app/download';
import { catchUp } from '../../../app/history/travel';
import { clamp } from '../../../math/scalar';
import { type Context, type Panel, latestOnly, make } from './parts';

/** Pausing, stepping and scrubbing. Only "Branch here" drops what was recorded after the tick on screen. */
export function timelinePanel(context: Context): Panel {
  const { app, act } = context;
  const queue = latestOnly(context);
  const inPast = (): boolean => app.session.link.tick < app.range.end;
  const goTo = async (tick: () => number): Promise<void> => {
    await app.pause();
    await app.seek(clamp(tick(), app.range.start, app.range.end));
  };
  const playOrPause = async (): Promise<void> => {
    if (!app.paused) return app.pause();
    if (inPast() && !app.session.link.driver) catchUp(app.session).catch(() => {});
    app.resume();
  };
  const forward = async (): Promise<void> => {
    await app.pause();
    await (inPast() ? app.seek(app.stats.tick + 1) : app.step());
  };
  const branchHere = async (): Promise<void> => {
    await app.pause();
    await (app.playback?.takeOver() ?? app.seek(app.stats.tick));
    app.resume();
    app.canvas.focus();
  };
  const save = async (): Promise<void> => download(await app.saveReplay(), 'game.replay');

  const button = (text: string, title: string, work: () => unknown): HTMLButtonElement =>
    make('button', { title, ariaLabel: title, onclick: () => act(work) }, text);
  const play = make('button', { className: 'wide', onclick: () => act(playOrPause) });
  const branch = button('Branch here', 'Branch here: play on from this tick', branchHere);
  const position = make('output');
  let scrubs = 0;
  const slider = make('input', {
    type: 'range',
    ariaLabel: 'Tick',
    oninput() {
      const [tick, scrub] = [slider.valueAsNumber, ++scrubs];
      queue('scrub', () => goTo(() => tick).finally(() => scrub === scrubs && (scrubs = 0)));
    },
  });
  const buttons = [
    button('‹', 'Step back', () => goTo(() => app.stats.tick - 1)),
    play,
    button('›', 'Step forward', forward),
    branch,
    button('Save', 'Save the replay', save),
  ];
  return {
    element: make('section', { className: 'timeline' }, make('div', {}, ...buttons, position), slider),
    update() {
      const { start, end } = app.range;
      const { tick } = app.stats;
      play.textContent = app.paused ? 'Play' : 'Pause';
      branch.disabled = !app.playback && !inPast();
      position.value = `${tick} / ${end}`;
      if (!scrubs) Object.assign(slider, { min: start, max: end, value: tick });
    },
  };
}
