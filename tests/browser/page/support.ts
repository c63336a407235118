import { start } from 'tandem-engine/page';
import { expect, onTestFinished, vi } from 'vitest';
import { addCanvas, launch } from '../../support/stage';

export const playing = () => new Worker(new URL('./workers/playing.ts', import.meta.url), { type: 'module' });

/** A URL for these bytes or this text, for the length of the test. */
export function fileUrl(content, type = '') {
  const url = URL.createObjectURL(new Blob([content], { type }));
  onTestFinished(() => URL.revokeObjectURL(url));
  return url;
}

export const script = (source) => () => new Worker(fileUrl(source, 'text/javascript'), { type: 'module' });

/** Starts a paused game in a real worker. */
export async function startWorker(worker, options = {}) {
  const app = await start({ canvas: addCanvas(), worker, paused: true, seed: 1, ...options });
  onTestFinished(app.destroy);
  return app;
}

/** The error of a start that must fail, which `onError` must also have heard of, once. */
export async function failure(gameOrWorker, options = {}) {
  const onError = vi.fn();
  const begin = typeof gameOrWorker === 'function' ? startWorker : launch;
  const error = await begin(gameOrWorker, { ...options, onError }).then(
    () => Promise.reject(new Error('The game started.')),
    (error) => error,
  );
  expect(onError.mock.calls).toEqual([[error]]);
  return error;
}

export function spy(object, ...property) {
  const mock = vi.spyOn(object, ...property);
  onTestFinished(() => mock.mockRestore());
  return mock;
}

export function setHidden(hidden) {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  onTestFinished(() => void delete document.hidden);
  document.dispatchEvent(new Event('visibilitychange'));
}

export function add(html) {
  const element = document.createRange().createContextualFragment(html).firstElementChild;
  document.body.append(element);
  onTestFinished(() => element.remove());
  return element;
}

export const errorPanel = () => document.querySelector('[role=alert]');

export async function frames(count) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}
