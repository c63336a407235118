import { openInspector } from 'tandem-engine/inspector';
import { allowInspector } from 'tandem-engine/inspector/worker';
import { expect } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { launch } from './stage';

allowInspector();

/** Starts a game, paused, with the inspector open. */
export async function inspect(game, options) {
  const app = await launch(game, options);
  openInspector(app);
  const root = document.querySelector('.tandem-inspector').shadowRoot;
  const texts = (selector) =>
    [...root.querySelectorAll(`${selector}:not([hidden])`)].map((element) => element.textContent);
  const input = (key) =>
    [...root.querySelectorAll('.lil-controller')]
      .find((row) => row.firstChild.textContent === key)
      ?.querySelector('input');
  const enter = async (key, text, last = '{Enter}') => {
    await expect.poll(() => input(key)).toBeTruthy();
    await userEvent.fill(input(key), text);
    await userEvent.keyboard(last);
  };
  return { app, root, texts, input, enter };
}
export const click = (role, name) => page.getByRole(role, { name, exact: true }).click();
