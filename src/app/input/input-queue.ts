import type { InputEvent, Viewport } from '../../frame/input';
import { DeviceState } from '../../frame/device-state';

/** Input that waits for the next tick. Movement is merged, so the queue stays short however long it waits. */
export class InputQueue {
  private events: InputEvent[] = [];
  private corrections: InputEvent[] = [];
  /** Each pointer's last press or release. Merging movement into one would shift where it happened. */
  private readonly edges = new Map<number, InputEvent & { type: 'pointer' }>();
  readonly sent = new DeviceState();

  /** `viewport` is the one that the game starts with. */
  constructor(viewport: Viewport) {
    this.sent.note({ type: 'viewport', ...viewport });
  }

  push(event: InputEvent): void {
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

  /** For what was taken and never reached a tick. */
  putBack(events: readonly InputEvent[]): void {
    this.events = [...events, ...this.events];
  }

  take(): InputEvent[] {
    for (const event of this.events) this.sent.note(event);
    return [...this.corrections.splice(0), ...this.events.splice(0)];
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
