import type { EventType } from '../event-type';

/** A menu, a widget or a text, as a screen reader is to know it. */
export interface OutlineNode {
  /** Its entity's reference. */
  readonly id: number;
  /** The menu that it is in. */
  readonly group: number | null;
  /** ARIA's, or `text` for none. */
  readonly role: 'dialog' | 'text' | 'img' | 'button' | 'switch' | 'slider' | 'progressbar';
  readonly name: string;
  readonly description: string;
  /** Whether the active menu's focus can rest on it. */
  readonly isStop: boolean;
  readonly disabled?: boolean;
  /** A switch's value, or whether a button's item has been picked up. */
  readonly isOn?: boolean;
  readonly range?: readonly [value: number, min: number, max: number];
  /** Whether it is read out when it changes. */
  readonly isLive?: boolean;
  /** The id of the page's own element that fills it. */
  readonly pinned?: string;
}

export interface OutlineChange {
  readonly changed: readonly OutlineNode[];
  /** All nodes in reading order, or null if that is as it was. */
  readonly order: readonly number[] | null;
  readonly focus: number | null;
  /** Whether keys or a gamepad were used more recently than a pointer. */
  readonly byKeys: boolean;
  /** Whether the game has a use of its own for the Tab key. */
  readonly takesTab: boolean;
}

export const UiOutline: EventType<OutlineChange> = { name: 'tandem:ui-outline' };
/** From the page to the game: the browser's focus has come to a node, or a screen reader has clicked it. */
export const UiRequested: EventType<{ readonly id: number; readonly accepts: boolean }> = {
  name: 'tandem:ui-requested',
};
