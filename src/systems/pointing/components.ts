import { type Tag, component, tag } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { bool, f32, oneOf, string } from '../../ecs/fields';
import { type EventType, event } from '../../frame/event-type';
import { Transform } from '../core/transform/transform';

/** Makes an entity answer to pointers wherever it, or a descendant that is not `Pointable` itself, is drawn. */
export const Pointable = component(
  'tandem:Pointable',
  {
    /** A CSS cursor. By default a hand, which grabs on a `Draggable`. */
    cursor: string(),
    /** Keeps presses on it from the game's actions and from `input.pointer`. */
    consumes: bool(),
    /** While false, pointers pass through it. */
    enabled: bool(true),
  },
  { with: [Transform], plugin: 'pointing' },
);

/** Takes the place of what a `Pointable` draws: a box with rounded corners, whose middle is at `x`, `y`. */
export const HitArea = component(
  'tandem:HitArea',
  { width: f32(100), height: f32(100), radius: f32(), x: f32(), y: f32() },
  { with: [Pointable] },
);

/** Lets a pointer drag its entity. */
export const Draggable = component(
  'tandem:Draggable',
  {
    /** Along which of its parent's axes it follows the pointer. */
    follows: oneOf(['both', 'x', 'y', 'none']),
    /** Added to its z while it is dragged. */
    lift: f32(100),
    /** Whether it goes back when it is dropped on no `DropZone`. */
    returns: bool(),
  },
  { with: [Pointable], traits: ['animated'] },
);

/** Something to drop things on, also where other entities cover it. */
export const DropZone: Tag = tag('tandem:DropZone', { with: [Pointable] });

/** Kept by the plugin on the topmost entity under each pointer, or during a drag on the zone under it. */
export const Hovered: Tag = tag('tandem:Hovered');
/** Kept by the plugin on an entity from a press on it until the release. */
export const Pressed: Tag = tag('tandem:Pressed');
/** Kept by the plugin on an entity that is being dragged. */
export const Dragged: Tag = tag('tandem:Dragged');

/** What a pointer did something to, and where. */
export interface Pointed {
  readonly entity: Entity;
  /** The pointer's `id`. */
  readonly pointer: number;
  /** Where the pointer is, in the units of the entity's layer. */
  readonly x: number;
  readonly y: number;
}

/** How a drag ended. */
export interface Drop extends Pointed {
  /** The topmost `DropZone` under the pointer, or else under the entity's middle. */
  readonly zone: Entity | null;
  /** The drag was broken off, as when the window loses the focus, and the entity is back where it was. */
  readonly cancelled: boolean;
}

/** An entity has become `Hovered`. */
export const PointerEntered: EventType<{ readonly entity: Entity }> = event('tandem:PointerEntered');
/** An entity is no longer `Hovered`. */
export const PointerExited: EventType<{ readonly entity: Entity }> = event('tandem:PointerExited');
/** A button or a finger went down on an entity. */
export const PointerPressed: EventType<Pointed> = event('tandem:PointerPressed');
/** A press and its release on one entity, with no drag between them. */
export const Clicked: EventType<Pointed> = event('tandem:Clicked');
/** A press on a `Draggable` has become a drag. */
export const DragStarted: EventType<Pointed> = event('tandem:DragStarted');
/** A drag has ended, on a `DropZone` or not. */
export const Dropped: EventType<Drop> = event('tandem:Dropped');
