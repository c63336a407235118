import type { Binding, World } from 'tandem-engine';
import { controlName } from 'tandem-engine/ui';

export const actions = {
  move: {
    negative: ['ArrowLeft', 'KeyA', 'PadLeft'],
    positive: ['ArrowRight', 'KeyD', 'PadRight'],
    gamepad: 'LeftX',
  },
  jump: ['Space', 'ArrowUp', 'KeyW', 'PadA'],
  drop: ['ArrowDown', 'KeyS', 'PadDown'],
  rewind: ['KeyR', 'PadX'],
  pause: ['KeyP', 'Escape', 'PadStart'],
} satisfies Record<string, Binding>;

const TOUCH_NAMES: Record<string, string> = { move: '< >', jump: 'A', drop: 'v', rewind: '<<' };

function nameOf({ input }: World, action: string): string {
  if (input.device === 'touch') return TOUCH_NAMES[action];
  const byPad = input.device === 'gamepad';
  const { negative, positive, gamepad } = input.binding(action);
  if (byPad && gamepad) return 'Stick';
  const names = [negative, positive]
    .flatMap((controls) => controls.find((control) => control.startsWith('Pad') === byPad) ?? [])
    .map(controlName)
    .join(' ');
  return names === 'Left Right' ? 'Arrows' : names;
}

/** Puts the player's own controls in place of `{jump}` and the like. */
export function withControls(world: World, text: string): string {
  return text.replace(/\{(\w+)\}/g, (_, action: string) => nameOf(world, action));
}
