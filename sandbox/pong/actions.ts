import type { Binding, World } from 'tandem-engine';

/** Left and right also steer, because the court stands upright on a tall screen. */
export const actions = {
  movePlayer1: {
    positive: ['KeyW', 'KeyA', 'PadUp'],
    negative: ['KeyS', 'KeyD', 'PadDown'],
    gamepad: 'LeftY',
    pad: 0,
  },
  movePlayer2: {
    positive: ['ArrowUp', 'ArrowLeft', 'PadUp'],
    negative: ['ArrowDown', 'ArrowRight', 'PadDown'],
    gamepad: 'LeftY',
    pad: 1,
  },
  menuRow: {
    positive: ['ArrowUp', 'KeyW', 'PadUp'],
    negative: ['ArrowDown', 'KeyS', 'PadDown'],
    gamepad: 'LeftY',
  },
  menuOption: {
    positive: ['ArrowRight', 'KeyD', 'PadRight'],
    negative: ['ArrowLeft', 'KeyA', 'PadLeft'],
    gamepad: 'LeftX',
  },
  confirm: ['Enter', 'NumpadEnter', 'Space', 'PadA'],
  pause: ['Escape', 'KeyP', 'PadStart'],
  skip: ['Enter', 'NumpadEnter', 'Space', 'Escape', 'PadA', 'PadStart', 'MouseLeft', 'Touch'],
  fullscreen: ['KeyF'],
  changeView: ['KeyV', 'PadY'],
  mute: ['KeyM', 'PadSelect'],
} satisfies Record<string, Binding>;

/** A world in which a misspelt action is a type error. */
export type PongWorld = World<keyof typeof actions>;
