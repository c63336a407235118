import type { InputEvent } from './input';

/** The events that still hold: keys that are down, pointers and pads that are there, the canvas's size. */
export class DeviceState {
  private readonly standing = new Map<string, InputEvent>();

  note(event: InputEvent): void {
    const source = sourceOf(event);
    if (!source) return;
    if (holds(event)) return void this.standing.set(source, event);
    // A pad takes its controls with it.
    for (const other of this.standing.keys()) if (other.startsWith(source)) this.standing.delete(other);
  }

  /** The events that bring a world which believes `believed` into this state. */
  correct(believed: readonly InputEvent[]): InputEvent[] {
    const others = new DeviceState();
    for (const event of believed) others.note(event);
    const ended = [...others.standing].filter(([source]) => !this.standing.has(source));
    const changed = [...this.standing].filter(
      ([source, event]) => JSON.stringify(event) !== JSON.stringify(others.standing.get(source)),
    );
    // In reverse, because a control's event would bring back a pad that has just gone.
    return [...ended.reverse().map(([, event]) => undo(event)), ...changed.map(([, event]) => event)];
  }
}

function sourceOf(event: InputEvent): string | undefined {
  if (event.type === 'key') return `key/${event.code}/`;
  if ('id' in event) return `pointer/${event.id}/`;
  if ('pad' in event) return `pad/${event.pad}/${event.type === 'pad' ? `${event.control}/` : ''}`;
  return event.type === 'viewport' || event.type === 'pointerLock' ? `${event.type}/` : undefined;
}

function holds(event: InputEvent): boolean {
  if (event.type === 'key') return event.down;
  if (event.type === 'pad') return event.value !== 0;
  if (event.type === 'padConnection') return event.connected;
  return event.type === 'pointerLock' ? event.locked : event.type !== 'pointerGone';
}

function undo(event: InputEvent): InputEvent {
  if (event.type === 'key') return { ...event, down: false };
  if (event.type === 'pointer') return { type: 'pointerGone', id: event.id };
  if (event.type === 'pad') return { ...event, value: 0 };
  if (event.type === 'padConnection') return { ...event, connected: false };
  return event.type === 'pointerLock' ? { ...event, locked: false } : event;
}
