// Real keys, clicks and wheel turns, also in WebKit and Firefox, for which vitest has no `userEvent`.
import { commands, server, userEvent } from 'vitest/browser';

/** WebDriver's characters for the keys that type none. */
const KEYS = {
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

const perform = (type, actions) => commands.performActions([{ type, id: type, actions }]);

/** In the outermost page, which may show the test's frame at another scale. */
function middleOf(element) {
  const frame = window.frameElement.getBoundingClientRect();
  const { x, y, width, height } = element.getBoundingClientRect();
  const scale = frame.width / innerWidth;
  return {
    x: Math.round(frame.x + (x + width / 2) * scale),
    y: Math.round(frame.y + (y + height / 2) * scale),
  };
}

const byWebDriver = {
  /** As for `userEvent`, `{Tab}` presses a key, `{Shift>}` holds one and `{/Shift}` lets it go. */
  keyboard: (text) =>
    perform(
      'key',
      [...text.matchAll(/\{(\/?)(\w+)(>?)\}|./g)].flatMap(([character, lifts, name, holds]) =>
        (lifts ? ['keyUp'] : holds ? ['keyDown'] : ['keyDown', 'keyUp']).map((type) => ({
          type,
          value: name ? KEYS[name] : character,
        })),
      ),
    ),
  click: (element) =>
    perform('pointer', [
      { type: 'pointerMove', ...middleOf(element) },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ]),
  wheel: (element, { delta: { x = 0, y = 0 } }) =>
    perform('wheel', [{ type: 'scroll', ...middleOf(element), deltaX: x, deltaY: y }]),
};

export const user = server.provider === 'installed' ? byWebDriver : userEvent;
