import type { Pointer } from './state';

/** Sees pointer events one by one, before any action does. */
export interface InputClaims {
  /** The pointer is at its new place, with its former buttons. True keeps the new ones from the game. */
  pointer?(pointer: Readonly<Pointer>, buttons: number): boolean;
  pointerGone?(pointer: Readonly<Pointer>): void;
  /** True keeps this turn of the wheel from the game. */
  wheel?(x: number, y: number): boolean;
}

/** For `world.local`. Plugins fill it, so that other games load none of their code. */
export function inputClaims(): InputClaims {
  return {};
}
