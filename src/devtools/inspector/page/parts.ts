import type { App } from '../../../app/app';
import type { EntityRef } from '../../../ecs/entity';
import type { ToolCaller } from '../../call-tool';
import type { Probe } from '../worker/probe';

/** What the inspector's panels share. */
export interface Context {
  readonly app: App;
  readonly call: ToolCaller<Probe>;
  /** An online match can be looked at, and no more. */
  readonly isOnline: boolean;
  selected: { readonly id: number; readonly ref: EntityRef } | undefined;
  /** Does what the user asked for, shows any error, and brings the panels up to date. */
  act(work: () => unknown): Promise<void>;
  /** Brings the panels up to date. */
  refresh(): void;
}

export interface Panel {
  readonly element: HTMLElement;
  /** Called a few times a second while it shows, one call at a time. */
  update(): Promise<void> | void;
  hide?(): void;
}

/** Makes an element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Runs one call at a time. Of those that come meanwhile, only the last with each key runs. */
export function latestOnly(context: Context): (key: string, work: () => Promise<unknown>) => void {
  const waiting = new Map<string, () => Promise<unknown>>();
  let busy = false;
  return async (key, work) => {
    waiting.set(key, work);
    if (busy) return;
    busy = true;
    for (const [next, run] of waiting) {
      waiting.delete(next);
      await context.act(run);
    }
    busy = false;
  };
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
