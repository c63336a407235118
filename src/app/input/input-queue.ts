import { usageError } from '../../errors';
import { DeviceState } from '../../frame/device-state';
import type { InputEvent, Viewport } from '../../frame/input';

/** Between two ticks. Only a game that is paused or stuck comes near these. */
const MAX_DEVICE_EVENTS = 4096;
const MAX_MESSAGES = 100_000;

/** Input that waits for the next tick. Movement is merged, and the rest is bounded, however long it waits. */
export class InputQueue {
  /** Oldest first. */
  events: InputEvent[] = [];
  private messages = 0;
  private corrections: InputEvent[] = [];
  /** Once the queue is full, this follows the devices in its place, so that no key is left stuck. */
  private overflow: DeviceState | undefined;
  /** Each pointer's last press or release. Merging movement into one would shift where it happened. */
  private readonly edges = new Map<number, InputEvent & { type: 'pointer' }>();
  readonly sent = new DeviceState();

  /** `viewport` is the one that the game starts with. */
  constructor(viewport: Viewport) {
    this.sent.note({ type: 'viewport', ...viewport });
  }

  push(event: InputEvent): void {
    if (event.type === 'message') return this.pushMessage(event);
    if (this.events.length - this.messages >= MAX_DEVICE_EVENTS) {
      if (!this.overflow) {
        this.overflow = new DeviceState();
        for (const earlier of [...this.sent.correct([]), ...this.events]) this.overflow.note(earlier);
      }
      return this.overflow.note(event);
    }
    const index = this.events.findLastIndex((other) => isSameSource(event, other));
    const edge = event.type === 'pointer' ? this.edges.get(event.id) : undefined;
    const merged = index < 0 || this.events[index] === edge ? undefined : merge(this.events[index], event);
    if (event.type === 'pointer' && event.buttons !== (edge?.buttons ?? 0)) this.edges.set(event.id, event);
    if (event.type === 'pointerGone') this.edges.delete(event.id);
    if (merged) this.events[index] = merged;
    else this.events.push(event);
  }

  /** A restored world has the keys and the canvas of another time. Its next tick learns of the present ones. */
  correct(believed: readonly InputEvent[]): void {
    this.corrections = this.sent.correct(believed);
  }

  take(leavesMessages = false): InputEvent[] {
    const { events, overflow, sent } = this;
    const stays = (event: InputEvent): boolean => leavesMessages && event.type === 'message';
    for (const event of events) sent.note(event);
    const missed = overflow?.correct(sent.correct([])) ?? [];
    for (const event of missed) sent.note(event);
    if (overflow) this.edges.clear();
    this.overflow = undefined;
    this.events = events.filter(stays);
    this.messages = this.events.length;
    return [...this.corrections.splice(0), ...events.filter((event) => !stays(event)), ...missed];
  }

  private pushMessage(message: InputEvent & { type: 'message' }): void {
    if (this.messages >= MAX_MESSAGES) {
      throw usageError(
        `The message "${message.name}" cannot be sent: ${MAX_MESSAGES} wait for the next tick already. Send fewer, and none while the game stands still.`,
      );
    }
    this.messages++;
    this.events.push(message);
  }
}

function isSameSource(event: InputEvent, other: InputEvent): boolean {
  if (event.type === 'pointer') return 'id' in other && other.id === event.id;
  if (event.type === 'asset') return other.type === 'asset' && other.name === event.name;
  if (event.type !== 'pad') return other.type === event.type;
  return (
    'pad' in other && other.pad === event.pad && (other.type !== 'pad' || other.control === event.control)
  );
}

/** One event that does what both do, if there is one. */
function merge(earlier: InputEvent, later: InputEvent): InputEvent | undefined {
  if (later.type === 'viewport' || later.type === 'asset') return later;
  if (later.type === 'pointer' && earlier.type === 'pointer')
    return earlier.buttons === later.buttons ? later : undefined;
  if (later.type === 'pad' && earlier.type === 'pad') {
    // Within one tenth of its travel a control cannot have made a whole press and release.
    return Math.trunc(earlier.value * 10) === Math.trunc(later.value * 10) ? later : undefined;
  }
  if ((later.type === 'motion' || later.type === 'wheel') && earlier.type === later.type) {
    return { type: later.type, x: earlier.x + later.x, y: earlier.y + later.y };
  }
  return undefined;
}
