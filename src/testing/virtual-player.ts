import type { Entity } from '../ecs/entity';
import { checkOptions, choose, describe, usageError } from '../errors';
import { createMatrix, fitLens, projectToCanvas, screenProjection, viewProjection } from '../frame/camera';
import {
  type Control,
  MOUSE_BUTTONS,
  PAD_AXES,
  PAD_BUTTONS,
  type PadAxis,
  type PadButton,
} from '../frame/controls';
import { DeviceState } from '../frame/device-state';
import { type InputEvent, PAD_STEPS, POINTER_STEPS_PER_PIXEL, type Viewport, quantize } from '../frame/input';
import type { Point } from '../math/point';
import { activeCameras, presentPose } from '../systems/core/camera/camera';
import { checkControl } from '../systems/core/input/actions';
import { describeDevices } from '../systems/core/input/describe-devices';
import { middleOnCanvas } from '../systems/pointing/place';
import type { World } from '../systems/core/world';

/** A place in world units, or with `space: 'screen'` in those of screen layers. */
export interface Place extends Readonly<Point> {
  readonly z?: number;
  readonly space?: 'world' | 'screen';
}

const MOUSE = 0;
const WHEEL_NOTCH = 100;

/** Makes the events that a page would, for the next tick. Every method returns `this`. */
export class VirtualPlayer<Action extends string> {
  /** @internal */
  readonly queued: InputEvent[] = [];
  /** What is really held, while the world is at another time. */
  private held: DeviceState | undefined;
  private readonly fingers = new Map<number, Point>();
  private viewport!: Viewport;
  private mouse!: { x: number; y: number; buttons: number };

  /** @internal */
  constructor(
    /** The game's state; in a game with a local part, the shared part. */
    readonly world: World<Action>,
    /** @internal The world that has the devices. */
    protected readonly shown: World,
  ) {
    this.matchWorld();
  }

  /** Presses controls and keeps them down. Gamepad buttons are those of the first pad. */
  hold(...controls: Control[]): this {
    for (const control of controls) this.setControl(control, true);
    return this;
  }

  /** Lets go of controls. */
  release(...controls: Control[]): this {
    for (const control of controls) this.setControl(control, false);
    return this;
  }

  /** Presses and releases. */
  press(...controls: Control[]): this {
    return this.hold(...controls).release(...controls);
  }

  /** Types text, which the game reads as `input.text`. */
  type(text: string): this {
    return this.queue({ type: 'text', text });
  }

  /** Moves the mouse to a place or an entity. */
  movePointer(place: Place | Entity): this {
    Object.assign(this.mouse, this.toCanvas(place));
    return this.queue({ type: 'pointer', id: MOUSE, kind: 'mouse', ...this.mouse });
  }

  /** Moves the mouse to a place, or to the middle of an entity, and clicks whatever is on top there. */
  click(place: Place | Entity): this {
    return this.movePointer(place).press('MouseLeft');
  }

  /** Presses the mouse at one place, moves it to another and lets go, all before the next tick. */
  drag(from: Place | Entity, to: Place | Entity): this {
    return this.movePointer(from).hold('MouseLeft').movePointer(to).release('MouseLeft');
  }

  /** Locks the pointer and moves the mouse, in CSS pixels right and down. */
  look(x: number, y: number): this {
    return this.queue({ type: 'pointerLock', locked: true }).queue({ type: 'motion', x, y });
  }

  /** Turns the wheel, by CSS pixels right and down. */
  scroll(x: number, y: number): this {
    return this.queue({ type: 'wheel', x, y });
  }

  /** Puts a finger down, or moves it. Fingers count from 0. */
  touch(place: Place | Entity, finger = 0): this {
    const at = this.toCanvas(place);
    this.fingers.set(finger + 1, at);
    return this.queue({ type: 'pointer', id: finger + 1, kind: 'touch', ...at, buttons: 1 });
  }

  /** Lifts a finger that `touch` put down. */
  lift(finger = 0): this {
    const id = finger + 1;
    const at = this.fingers.get(id);
    // A pointer that goes while it is still down has been cancelled, and clicks nothing.
    if (at) this.queue({ type: 'pointer', id, kind: 'touch', ...at, buttons: 0 });
    this.fingers.delete(id);
    return this.queue({ type: 'pointerGone', id });
  }

  /** Sets a stick's axis (-1 to 1) or a button (0 to 1). */
  gamepad(control: PadAxis | PadButton, value: number, pad = 0): this {
    choose('gamepad control', control, [...PAD_AXES, ...PAD_BUTTONS]);
    if (!(Math.abs(value) <= 1))
      throw usageError(`gamepad() got ${describe(value)}. Give a value from -1 to 1.`);
    return this.queue({ type: 'pad', pad, control, value: quantize(value, PAD_STEPS) });
  }

  /** Resizes the canvas. */
  resize(viewport: Partial<Viewport>): this {
    checkOptions('viewport', viewport, ['width', 'height', 'pixelRatio', 'insets']);
    this.viewport = { ...this.viewport, ...viewport };
    return this.queue({ type: 'viewport', ...this.viewport });
  }

  /** @internal Takes up the canvas and the mouse as the world knows them. */
  protected matchWorld(): void {
    const { viewport, pointers } = this.shown.input;
    const mouse = pointers.find(({ id, present }) => id === MOUSE && present);
    this.queued.length = 0;
    this.held = undefined;
    this.viewport = viewport;
    this.fingers.clear();
    for (const { id, canvasX: x, canvasY: y, present } of pointers) {
      if (present && id !== MOUSE) this.fingers.set(id, { x, y });
    }
    this.mouse = mouse
      ? { x: mouse.canvasX, y: mouse.canvasY, buttons: mouse.buttons | mouse.consumed }
      : { x: viewport.width / 2, y: viewport.height / 2, buttons: 0 };
  }

  /** @internal Before the world goes to another tick. */
  protected rememberControls(): void {
    if (this.held) return;
    this.held = new DeviceState();
    for (const event of describeDevices(this.shown.input.state)) this.held.note(event);
  }

  /** @internal */
  protected takeInput(): InputEvent[] {
    const input = this.queued.splice(0);
    if (this.held) input.unshift(...this.held.correct(describeDevices(this.shown.input.state)));
    this.held = undefined;
    return input;
  }

  /** @internal */
  protected queue(event: InputEvent): this {
    this.queued.push(event);
    return this;
  }

  private setControl(control: Control, down: boolean): void {
    checkControl(control);
    const mouseButton = (MOUSE_BUTTONS as Control[]).indexOf(control);
    if (mouseButton >= 0) {
      const bit = 1 << mouseButton;
      this.mouse.buttons = down ? this.mouse.buttons | bit : this.mouse.buttons & ~bit;
      this.queue({ type: 'pointer', id: MOUSE, kind: 'mouse', ...this.mouse });
    } else if ((PAD_BUTTONS as Control[]).includes(control)) this.gamepad(control as PadButton, Number(down));
    else if (control === 'Touch') void (down ? this.touch({ x: 0, y: 0, space: 'screen' }) : this.lift());
    else if (!control.startsWith('Wheel')) this.queue({ type: 'key', code: control, down });
    else if (down) this.scroll(0, control === 'WheelUp' ? -WHEEL_NOTCH : WHEEL_NOTCH);
  }

  private toCanvas(place: Place | Entity): Point {
    const { shown: world, viewport } = this;
    const { x, y } =
      typeof place === 'number' ? middleOnCanvas(world, place, viewport) : this.throughFirstCamera(place);
    return { x: quantize(x, POINTER_STEPS_PER_PIXEL), y: quantize(y, POINTER_STEPS_PER_PIXEL) };
  }

  private throughFirstCamera({ x, y, z = 0, space }: Place): Point {
    const { shown: world, viewport } = this;
    const [camera] = activeCameras(world);
    const { lens } = camera;
    const fit = fitLens(lens, viewport);
    const pose = presentPose(world, camera);
    const matrix =
      space === 'screen'
        ? screenProjection(createMatrix(), fit)
        : viewProjection(createMatrix(), lens, pose, fit);
    return projectToCanvas(matrix, fit, viewport, [x, y, z]);
  }
}
