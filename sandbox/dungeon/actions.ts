import type { Binding, LocalPlayerOptions, LocalWorld, World } from 'tandem-engine';

/** What the rules hear of. A lone player can also walk by the arrows, which are `spareX` and `spareY`. */
export const actions = {
  moveX: { negative: ['KeyA', 'PadLeft'], positive: ['KeyD', 'PadRight'], gamepad: 'LeftX' },
  moveY: { negative: ['KeyS', 'PadDown'], positive: ['KeyW', 'PadUp'], gamepad: 'LeftY' },
  spareX: { negative: ['ArrowLeft'], positive: ['ArrowRight'] },
  spareY: { negative: ['ArrowDown'], positive: ['ArrowUp'] },
  attack: ['Space', 'PadA'],
  dash: ['ShiftLeft', 'PadB'],
  drink: ['KeyQ', 'PadX'],
} satisfies Record<string, Binding>;

/** What stays at this machine. */
export const localActions = {
  menu: ['Escape', 'PadStart'],
  bag: ['KeyI', 'PadY'],
} satisfies Record<string, Binding>;

export type Action = keyof typeof actions;

/** Two at one screen each have half of the keyboard, and a pad. The touch screen is the first one's. */
export const COUCH: LocalPlayerOptions<Action>[] = [
  { pad: 0, actions: { spareX: [], spareY: [] } },
  {
    pad: 1,
    pointer: false,
    actions: {
      moveX: { ...actions.moveX, negative: ['ArrowLeft', 'PadLeft'], positive: ['ArrowRight', 'PadRight'] },
      moveY: { ...actions.moveY, negative: ['ArrowDown', 'PadDown'], positive: ['ArrowUp', 'PadUp'] },
      spareX: [],
      spareY: [],
      attack: ['Enter', 'PadA'],
      dash: ['ShiftRight', 'PadB'],
      drink: ['Slash', 'PadX'],
    },
  },
];

/** Worlds in which a misspelt action is a type error. */
export type Rules = World<Action>;
export type View = LocalWorld<Action | keyof typeof localActions>;
