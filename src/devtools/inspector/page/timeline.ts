import { download } from '../../../app/download';
import { catchUp } from '../../../app/history/travel';
import { clamp } from '../../../math/scalar';
import { type Context, type Panel, latestOnly, make } from './parts';

/** Pausing, stepping and scrubbing. Only "Branch here" drops what was recorded after the tick on screen. */
export function timelinePanel(context: Context, stopPicking: () => void): Panel {
  const { app, act } = context;
  const queue = latestOnly(context);
  const { link, pump } = app.session;
  // The recording already counts the ticks that the worker is running.
  const present = (): number =>
    app.range.end - (app.session.parts.handshake.makesInput ? 0 : link.ticksUnderWay);
  const inPast = (): boolean => link.tick < present();
  const goTo = async (tick: () => number): Promise<void> => {
    await app.pause();
    await app.seek(clamp(tick(), app.range.start, app.range.end));
  };
  const playOrPause = async (): Promise<void> => {
    if (!app.paused) return app.pause();
    if (inPast() && !link.driver) catchUp(app.session).catch(() => {});
    app.resume();
  };
  const forward = async (): Promise<void> => {
    await app.pause();
    await (inPast() ? app.seek(app.stats.tick + 1) : app.step());
  };
  const branchHere = async (): Promise<void> => {
    await app.pause();
    await (app.playback?.takeOver() ?? app.seek(app.stats.tick));
    stopPicking();
    app.canvas.focus();
    // A browser may refuse, and a click on the game then asks again.
    if (pump.current?.wantsPointerLock)
      await Promise.resolve(app.canvas.requestPointerLock?.()).catch(() => {});
    app.resume();
  };
  const chooser = make('input', { type: 'file', hidden: true });
  chooser.onchange = () => {
    const [file] = chooser.files!;
    // So that the same file can be chosen again.
    chooser.value = '';
    if (file) void act(() => app.playReplay(file, { paused: true }));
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
    button('Load', 'Load a replay', () => chooser.click()),
  ];
  return {
    element: make(
      'section',
      { className: 'timeline', hidden: context.isOnline },
      make('div', {}, ...buttons, chooser),
      make('div', {}, slider, position),
    ),
    update() {
      const { start } = app.range;
      const { tick } = app.stats;
      const isLive = !app.playback && !inPast();
      // A live game's screen is a little behind its worker.
      const end = isLive && !app.paused ? tick : app.range.end;
      play.textContent = app.paused ? 'Play' : 'Pause';
      branch.disabled = isLive;
      position.value = `${tick} / ${end}`;
      if (!scrubs) Object.assign(slider, { min: start, max: end, value: tick });
    },
  };
}
