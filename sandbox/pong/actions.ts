import type { Binding, LocalWorld, World } from 'tandem-engine';

/** Left and right also steer, because the court stands upright on a tall screen. */
export const LEFT_HAND = {
  positive: ['KeyW', 'KeyA', 'PadUp'],
  negative: ['KeyS', 'KeyD', 'PadDown'],
  gamepad: 'LeftY',
} satisfies Binding;
export const RIGHT_HAND = {
  positive: ['ArrowUp', 'ArrowLeft', 'PadUp'],
  negative: ['ArrowDown', 'ArrowRight', 'PadDown'],
  gamepad: 'LeftY',
} satisfies Binding;

/** What the rules hear of. */
export const actions = {
  move: {
    positive: [...LEFT_HAND.positive, 'ArrowUp', 'ArrowLeft'],
    negative: [...LEFT_HAND.negative, 'ArrowDown', 'ArrowRight'],
    gamepad: 'LeftY',
  },
  serve: ['Enter', 'NumpadEnter', 'Space', 'PadA'],
} satisfies Record<string, Binding>;

/** What stays at this machine. */
export const localActions = {
  uiX: {
    positive: ['ArrowRight', 'KeyD', 'PadRight'],
    negative: ['ArrowLeft', 'KeyA', 'PadLeft'],
    gamepad: 'LeftX',
  },
  uiY: {
    positive: ['ArrowUp', 'KeyW', 'PadUp'],
    negative: ['ArrowDown', 'KeyS', 'PadDown'],
    gamepad: 'LeftY',
  },
  uiAccept: actions.serve,
  pause: ['Escape', 'KeyP', 'PadStart'],
  skip: ['Enter', 'NumpadEnter', 'Space', 'Escape', 'PadA', 'PadStart', 'MouseLeft', 'Touch'],
  fullscreen: ['KeyF'],
  changeView: ['KeyV', 'PadY'],
  mute: ['KeyM', 'PadSelect'],
} satisfies Record<string, Binding>;

/** Worlds in which a misspelt action is a type error. */
export type PongWorld = World<keyof typeof actions>;
export type PongView = LocalWorld<keyof typeof actions | keyof typeof localActions>;
