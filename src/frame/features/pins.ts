import type { EventType } from '../event-type';

/** Where a pinned element belongs, in CSS pixels from the canvas's top left. */
export interface PinPlace {
  readonly id: string;
  /** Its own size, before `matrix`. */
  readonly width: number;
  readonly height: number;
  /** As in CSS, from its top left corner. */
  readonly matrix: readonly number[];
  /** How much is cut off at the top, right, bottom and left, in its own units. */
  readonly inset: readonly number[];
  readonly opacity: number;
  readonly disabled: boolean;
  readonly focused: boolean;
  /** Whether the wheel has a list to scroll there. */
  readonly isInList: boolean;
  readonly value: string;
  readonly edit: number;
}

export interface PinEdit {
  readonly id: string;
  readonly value: string;
  /** Counts up, so that the page knows when the game has caught up with the typing. */
  readonly edit: number;
  readonly submits: boolean;
}

/** With each frame: the elements that are shown. */
export const PinPlaces: EventType<readonly PinPlace[]> = { name: 'tandem:pin-places' };
export const PinFocus: EventType<string> = { name: 'tandem:pin-focus' };
/** From the page to the game. */
export const PinEdited: EventType<PinEdit> = { name: 'tandem:pin-edited' };
