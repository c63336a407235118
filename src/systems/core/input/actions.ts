import { checkOptions, choose, describe, usageError } from '../../../errors';
import { CONTROLS, type Control, PAD_AXES, type PadAxis } from '../../../frame/controls';

/** How far a stick or trigger must go to count as a press. */
export const PRESS_THRESHOLD = 0.5;

/** The controls of an action that has two directions. */
export interface AxisBinding {
  readonly positive?: readonly Control[];
  readonly negative?: readonly Control[];
  readonly gamepad?: PadAxis;
  /** The one gamepad to listen to, counting connected pads from 0. Any of them by default. */
  readonly pad?: number;
  /** The share of a stick's travel that reads as 0. The default of 0.2 covers the drift of worn sticks. */
  readonly deadZone?: number;
}

/** The controls of a button, or both directions of an axis. */
export type Binding = readonly Control[] | AxisBinding;

export interface ResolvedBinding extends AxisBinding {
  readonly positive: readonly Control[];
  readonly negative: readonly Control[];
  readonly deadZone: number;
}

export function resolveBindings(actions: Readonly<Record<string, Binding>>): Map<string, ResolvedBinding> {
  return new Map(Object.entries(actions).map(([name, binding]) => [name, resolveBinding(name, binding)]));
}

function resolveBinding(name: string, binding: Binding): ResolvedBinding {
  if (typeof binding !== 'object' || binding === null) {
    throw usageError(
      `The action "${name}" is not a list of controls. Write it like ${name}: ['Space', 'PadA'].`,
    );
  }
  const options: AxisBinding = Array.isArray(binding) ? { positive: binding } : (binding as AxisBinding);
  checkOptions('action', options, ['positive', 'negative', 'gamepad', 'pad', 'deadZone']);
  const { positive = [], negative = [], deadZone = 0.2, gamepad, pad = 0 } = options;
  if (!Array.isArray(positive) || !Array.isArray(negative)) {
    throw usageError(`The directions of the action "${name}" are not lists. Write positive: ['ArrowRight'].`);
  }
  if (!(typeof deadZone === 'number' && deadZone >= 0 && deadZone < 1)) {
    throw usageError(
      `The action "${name}" has a deadZone of ${describe(deadZone)}. Give 0 or more, and less than 1.`,
    );
  }
  if (!(Number.isInteger(pad) && pad >= 0))
    throw usageError(`The action "${name}" has the pad ${describe(pad)}. Give a whole number, 0 or more.`);
  [...positive, ...negative].forEach(checkControl);
  if (gamepad) choose('gamepad axis', gamepad, PAD_AXES);
  const frozen = (controls: Control[]): readonly Control[] => Object.freeze([...controls]);
  return Object.freeze({ ...options, positive: frozen(positive), negative: frozen(negative), deadZone });
}

export function checkControl(control: Control): void {
  choose('control', control, CONTROLS);
}

/** The controls of both directions of a binding. */
export function controlsOf({ positive, negative }: ResolvedBinding): Control[] {
  return [...positive, ...negative];
}

/** What the devices are doing now. */
export interface Devices {
  /** Keys, mouse buttons and `Touch`. */
  readonly held: Set<string>;
  /** Values other than 0, by control, for each connected pad. */
  readonly pads: Map<number, Map<string, number>>;
}

/** From -1 to 1. */
export function readAxis(devices: Devices, binding: ResolvedBinding): number {
  let value = strongest(devices, binding, binding.positive) - strongest(devices, binding, binding.negative);
  if (!binding.gamepad || !devices.pads.size) return value;
  for (const [pad, values] of devices.pads) {
    const stick = (binding.pad ?? pad) === pad ? (values.get(binding.gamepad) ?? 0) : 0;
    const travel = (Math.abs(stick) - binding.deadZone) / (1 - binding.deadZone);
    if (travel > Math.abs(value)) value = Math.sign(stick) * travel;
  }
  return value;
}

function strongest({ held, pads }: Devices, binding: ResolvedBinding, controls: readonly Control[]): number {
  let value = 0;
  for (let i = 0; i < controls.length; i++) {
    if (held.has(controls[i])) return 1;
    if (!pads.size) continue;
    for (const [pad, values] of pads) {
      if ((binding.pad ?? pad) === pad) value = Math.max(value, values.get(controls[i]) ?? 0);
    }
  }
  return value;
}
