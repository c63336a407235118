/** Places in the browser's standard layout of a gamepad. */
const BUTTONS = { A: 0, B: 1, X: 2, Start: 9 };

export type PadActions = Record<keyof typeof BUTTONS, () => unknown>;

export function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // An insecure page, or a frame whose policy forbids gamepads, has none.
    return [];
  }
}

/**
 * Hears every gamepad for as long as `goesOn` holds. A button acts when it is let go, or the game that follows a
 * replay would hear it too.
 */
export async function hearPads(actions: PadActions, goesOn: () => boolean): Promise<void> {
  const names = Object.keys(BUTTONS) as (keyof PadActions)[];
  let held: typeof names = [];
  while (goesOn()) {
    const [before, pads] = [held, connectedPads()];
    held = names.filter((name) => pads.some(({ buttons }) => buttons[BUTTONS[name]]?.pressed));
    for (const name of before) if (!held.includes(name)) actions[name]();
    await new Promise(requestAnimationFrame);
  }
}
