/** Names a kind of event or message, and carries the type of its plain-data payload. */
export interface EventType<Payload = void> {
  readonly name: string;
  /** Whether the page must not get this message from a replay, or from a tick that is shown again. */
  readonly liveOnly?: boolean;
  /** Carries the type; absent at run time. */
  readonly payload?: (payload: Payload) => Payload;
}

/** The payload as an argument, which an event without one may leave out. */
export type PayloadArgument<Payload> = [Payload] extends [void] ? [] : [payload: Payload];

/** The second argument of `event`. */
export interface EventOptions {
  /** Online, local systems hear of it only once the server has confirmed its tick, so it is late and never wrong. */
  readonly confirmed?: boolean;
}

/** The names of the events that were declared so. A timer knows its event only by name. */
export const confirmedEvents = new Set<string>();

/** Declares an event between systems, or a message between the page and the game. */
export function event<Payload = void>(name: string, options?: EventOptions): EventType<Payload> {
  if (options?.confirmed) confirmedEvents.add(name);
  return { name };
}
