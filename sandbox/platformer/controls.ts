import type { Binding, World } from 'tandem-engine';

export const actions = {
  move: {
    negative: ['ArrowLeft', 'KeyA', 'PadLeft'],
    positive: ['ArrowRight', 'KeyD', 'PadRight'],
    gamepad: 'LeftX',
  },
  jump: ['Space', 'ArrowUp', 'KeyW', 'PadA'],
  drop: ['ArrowDown', 'KeyS', 'PadDown'],
  rewind: ['KeyR', 'PadX'],
  pause: ['Escape', 'KeyP', 'PadStart'],
} satisfies Record<string, Binding>;

const KEYS = { move: 'Arrows', jump: 'Space', drop: 'Down', rewind: 'R' };
const NAMES: Record<string, Record<string, string>> = {
  keyboard: KEYS,
  mouse: KEYS,
  gamepad: { move: 'Stick', jump: 'A', drop: 'Down', rewind: 'X' },
  touch: { move: '< >', jump: 'A', drop: 'v', rewind: '<<' },
};

/** Puts the player's own controls in place of `{jump}` and the like. */
export function withControls(world: World, text: string): string {
  return text.replace(/\{(\w+)\}/g, (_, action: string) => NAMES[world.input.device][action]);
}
