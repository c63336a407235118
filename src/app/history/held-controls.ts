import { MOUSE_BUTTONS } from '../../frame/controls';
import type { InputEvent } from '../../frame/input';
import { pointerControl } from '../../frame/travel';

/** Follows some of the player's controls on the page, while the world is at another time and cannot. */
export class HeldControls {
  /** Whether one has been both pressed and released since the start. */
  tapped = false;
  /** By device and control, whether it went down since the start. */
  private readonly down = new Map<string, boolean>();

  constructor(
    private readonly controls: readonly string[],
    standing: readonly InputEvent[],
  ) {
    for (const event of standing) this.note(event);
    for (const key of this.down.keys()) this.down.set(key, false);
  }

  get any(): boolean {
    return this.down.size > 0;
  }

  note(event: InputEvent): void {
    if (event.type === 'key') this.set('keys', event.code, event.down);
    else if (event.type === 'pad') this.set(`pad ${event.pad}`, event.control, event.value >= 0.5);
    else if (event.type === 'padConnection')
      for (const control of this.controls) this.set(`pad ${event.pad}`, control, false);
    else if (event.type === 'pointer' || event.type === 'pointerGone') {
      const { buttons = 0, kind } = event as Partial<InputEvent & { type: 'pointer' }>;
      const device = `pointer ${event.id}`;
      MOUSE_BUTTONS.forEach((control, bit) =>
        this.set(device, control, kind === 'mouse' && !!(buttons & (1 << bit))),
      );
      this.set(device, pointerControl(event.id), !!(buttons & 1));
      this.set(device, 'Touch', kind !== 'mouse' && !!(buttons & 1));
    }
  }

  private set(device: string, control: string, down: boolean): void {
    if (!this.controls.includes(control)) return;
    const key = `${device}/${control}`;
    if (down) return void (this.down.has(key) || this.down.set(key, true));
    this.tapped ||= this.down.get(key) === true;
    this.down.delete(key);
  }
}
