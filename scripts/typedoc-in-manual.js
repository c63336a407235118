// @ts-check
import { JSX } from 'typedoc';

/**
 * Links every page of the reference back to the manual, which is the folder above it.
 * @param {import('typedoc').Application} app
 */
export function load(app) {
  app.renderer.hooks.on('head.end', () => JSX.createElement('link', { rel: 'icon', href: 'data:,' }));
  app.renderer.hooks.on('content.begin', (context) =>
    JSX.createElement(
      'p',
      null,
      JSX.createElement(
        'a',
        { href: `${context.relativeURL('index.html').replace(/index\.html$/, '')}../index.html` },
        '‹ The manual',
      ),
    ),
  );
}
