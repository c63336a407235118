import type { Component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { copyData } from '../../ecs/plain-data';
import type { Resource } from '../../ecs/resource';
import type { Definition, FieldsOf, Inputs, Schema } from '../../ecs/schema';
import { eventName } from '../../ecs/world';
import { checkOptions, describe, unknownName, usageError } from '../../errors';
import type { EventType, PayloadArgument } from '../../frame/event-type';
import { type Color, packColor } from '../../math/color';
import { type Easing, ease } from './easing';
import type { Wait } from './waits';

type Holder<S extends Schema> = Component<S> | Resource<S>;

/** A schema's numbers and colours. */
export type Tweenable<S extends Schema> = {
  [K in keyof S as number extends FieldsOf<S>[K]['initial'] ? K : never]?: FieldsOf<S>[K]['initial'];
};

/** What a step acts on. */
export interface StepOptions {
  /** The entity to act on, in place of the one given to `animate`. */
  readonly entity?: Entity;
}

/** The options of `tweenTo` and `tweenBy`. */
export interface TweenOptions<Values = object> extends StepOptions {
  readonly seconds: number;
  /** `quadInOut` by default. */
  readonly ease?: Easing;
  /** Where to start. By default, wherever the fields are when the tween's turn comes. */
  readonly from?: Values;
  /** Goes back again, which takes as long once more. */
  readonly yoyo?: boolean;
}

/** Names a component or a resource in plain data. */
export interface Subject {
  readonly kind: Definition['kind'];
  readonly name: string;
}

export interface Track {
  readonly field: string;
  /** A colour is packed. */
  readonly value: number;
  readonly from: number | null;
}

export type Action = StepOptions &
  (
    | {
        readonly do: 'tween';
        readonly subject: Subject;
        readonly tracks: readonly Track[];
        readonly relative: boolean;
        readonly seconds: number;
        readonly ease: Easing;
        readonly yoyo: boolean;
      }
    | { readonly do: 'set'; readonly subject: Subject; readonly values: object }
    | { readonly do: 'emit'; readonly event: string; readonly payload: unknown }
    | { readonly do: 'despawn' }
  );

/** Plain data. An array runs its steps one after another. */
export type Step =
  | Action
  | Wait
  | { readonly do: 'unlessSkipped'; readonly step: Step }
  | { readonly do: 'wait'; readonly seconds: number }
  | { readonly do: 'parallel'; readonly steps: readonly Step[] }
  | { readonly do: 'repeat'; readonly times: number; readonly step: Step }
  | readonly Step[];

function checkSeconds(what: string, seconds: number): number {
  if (Number.isFinite(seconds) && seconds >= 0) return seconds;
  throw usageError(`${what} lasts ${describe(seconds)} seconds. Give a finite number, 0 or above.`);
}

function subjectOf(holder: Definition, values: object): Subject {
  if (!holder?.fields) {
    throw usageError(`A step got ${describe(holder)}. Give a component or a resource, without calling it.`);
  }
  for (const key in values) {
    if (!Object.hasOwn(holder.fields, key))
      throw unknownName(`${holder.name} field`, key, Object.keys(holder.fields));
  }
  return { kind: holder.kind, name: holder.id };
}

function tween(holder: Definition, values: object, options: TweenOptions, relative: boolean): Step {
  checkOptions('tween', options, ['seconds', 'ease', 'from', 'yoyo', 'entity']);
  const { seconds, ease: easing = 'quadInOut', from = {}, yoyo = false, entity } = options ?? {};
  const subject = subjectOf(holder, { ...values, ...from });
  ease(easing, 0);
  const toNumber = (field: string, value: unknown): number => {
    const { type } = holder.fields[field];
    const where = `${holder.name}.${field}`;
    if (type === 'color' && !relative) return packColor(value as Color);
    if (!['f32', 'f64', 'i32'].includes(type)) {
      throw usageError(
        `${where} is not a number, so it cannot be tweened this way. Use thenSet(), or tweenTo() for a colour.`,
      );
    }
    if (Number.isFinite(value)) return value as number;
    throw usageError(`A tween of ${where} got ${describe(value)}. Give a finite number.`);
  };
  const [starts, ends] = [from, values] as Record<string, unknown>[];
  const tracks = Object.keys({ ...ends, ...starts }).map((field) => ({
    field,
    value: toNumber(field, ends[field]),
    from: starts[field] === undefined ? null : toNumber(field, starts[field]),
  }));
  return {
    do: 'tween',
    subject,
    tracks,
    relative,
    seconds: checkSeconds('A tween', seconds),
    ease: easing,
    yoyo,
    entity,
  };
}

/** Moves numbers or colours to these values. */
export function tweenTo<S extends Schema>(
  holder: Holder<S>,
  values: NoInfer<Tweenable<S>>,
  options: TweenOptions<NoInfer<Tweenable<S>>>,
): Step {
  return tween(holder, values, options, false);
}

/** Moves numbers by these amounts, on top of what other relative tweens and systems do to them. */
export function tweenBy<S extends Schema>(
  holder: Holder<S>,
  amounts: NoInfer<Tweenable<S>>,
  options: TweenOptions<NoInfer<Tweenable<S>>>,
): Step {
  return tween(holder, amounts, options, true);
}

/** Writes fields of any type at once. Give an asset by its name. */
export function thenSet<S extends Schema>(
  holder: Holder<S>,
  values: NoInfer<Inputs<S>>,
  options: StepOptions = {},
): Step {
  checkOptions('thenSet', options, ['entity']);
  return { do: 'set', subject: subjectOf(holder, values), values: copyData(values, holder.name), ...options };
}

/** A step that lets time pass. */
export function wait(seconds: number): Step {
  return { do: 'wait', seconds: checkSeconds('A wait', seconds) };
}

/** Starts the steps together, and ends with the longest. */
export function parallel(...steps: Step[]): Step {
  return { do: 'parallel', steps };
}

/** A step that does another this many times. */
export function repeat(times: number, step: Step): Step {
  if (Number.isInteger(times) && times >= 0) return { do: 'repeat', times, step };
  throw usageError(
    `repeat() got ${describe(times)} times. Give a whole number, or \`loop: true\` to animate() for no end.`,
  );
}

/** Steps that `skipSequence` leaves out, such as lines of dialogue and sounds. A tween that has begun still ends. */
export function unlessSkipped(...steps: Step[]): Step {
  return { do: 'unlessSkipped', step: steps };
}

/** A step that emits an event, which is how a sequence runs your code. */
export function thenEmit<Payload>(
  type: EventType<Payload>,
  ...[payload]: PayloadArgument<NoInfer<Payload>>
): Step {
  const event = eventName(type);
  return { do: 'emit', event, payload: copyData(payload, event) };
}

/** A step that despawns an entity, by default the sequence's own. */
export function thenDespawn(entity?: Entity): Step {
  return { do: 'despawn', entity };
}
