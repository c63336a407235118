import type { Frame } from '../../frame/frame';

type Listener = (value: never) => void;

/** Hands the game's messages and view to the page's listeners. */
export class Outlets {
  view: unknown;
  private readonly viewListeners = new Set<Listener>();
  private readonly messageListeners = new Map<string, Set<Listener>>();
  /** Messages from the game's setup, which wait until whoever awaits `start` has had a chance to listen. */
  private early: Frame['messages'] | undefined = [];

  onView(listener: Listener): () => void {
    return subscribe(this.viewListeners, listener);
  }

  onMessage(name: string, listener: Listener): () => void {
    if (!this.messageListeners.has(name)) this.messageListeners.set(name, new Set());
    return subscribe(this.messageListeners.get(name)!, listener);
  }

  deliver(frames: readonly Frame[]): void {
    const view = frames.findLast((frame) => frame.view)?.view;
    if (view) notify(this.viewListeners, (this.view = view.value));
    for (const { messages } of frames) this.send(messages);
  }

  open(): void {
    const { early } = this;
    if (!early) return;
    this.early = undefined;
    this.send(early);
  }

  repeatView(): void {
    if (this.view !== undefined) notify(this.viewListeners, this.view);
  }

  clear(): void {
    for (const listeners of [this.viewListeners, ...this.messageListeners.values()]) listeners.clear();
    this.messageListeners.clear();
  }

  send(messages: Frame['messages']): void {
    for (const message of messages) {
      if (this.early) this.early.push(message);
      else notify(this.messageListeners.get(message.name), message.payload);
    }
  }
}

function subscribe(listeners: Set<Listener>, listener: Listener): () => void {
  // Its own function, so that two subscriptions of one listener end separately.
  const entry: Listener = (value) => listener(value);
  listeners.add(entry);
  return () => void listeners.delete(entry);
}

function notify(listeners: Set<Listener> | undefined, value: unknown): void {
  for (const listener of [...(listeners ?? [])]) {
    // An earlier listener may have ended this one's subscription.
    if (listeners!.has(listener)) tell(listener, value as never);
  }
}

/** A fault in the page's own code stops neither the game nor the other listeners. */
export function tell<T>(listener: ((value: T) => void) | undefined, value: T): void {
  try {
    listener?.(value);
  } catch (error) {
    reportError(error);
  }
}
