import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import type { PointerKind } from '../../frame/input';
import type { Point } from '../../math/point';
import { inputClaims } from '../core/input/claims';
import type { Plugin } from '../core/plugin';
import type { World } from '../core/world';
import { Draggable, Dragged, Hovered, Pointable, PointerEntered, PointerExited, Pressed } from './components';
import { Pointing, type Press, beginPress, endPress, movePress, zoneUnder } from './presses';
import { type Hit, pointableAt, topmost } from './topmost';

/** One pointer event of this tick. Taking them in order puts a quick click where it happened. */
interface Step {
  readonly id: number;
  readonly kind: PointerKind;
  readonly at: Point;
  readonly state: 'down' | 'up' | 'gone';
  /** What it has just come down on. */
  readonly hit?: Hit;
}

/** For `world.local`: filled as a tick's input is applied, and emptied in that tick. */
const pendingSteps = (): Step[] => [];

/** Hover, click, drag and drop on `Pointable` entities. */
export function pointing(): Plugin {
  return {
    name: 'pointing',
    side: 'local',
    setup: watchPointers,
    systems: [{ name: 'trackPointers', run: trackPointers, stage: 'input' }],
  };
}

function watchPointers(world: World): void {
  const claims = world.local(inputClaims);
  const steps = world.local(pendingSteps);
  claims.pointer = ({ id, kind, canvasX: x, canvasY: y, consumed, buttons: shown }, buttons) => {
    const before = shown | consumed;
    const at = { x, y };
    const hit = buttons & ~before && !world.input.pointerLocked ? topmost(world, at) : undefined;
    steps.push({
      id,
      kind,
      at,
      state: buttons & 1 ? 'down' : 'up',
      hit: buttons & ~before & 1 ? hit : undefined,
    });
    return before ? consumed !== 0 : !!hit && world.columns(Pointable).consumes[hit.entity] === 1;
  };
  claims.pointerGone = ({ id, kind, canvasX: x, canvasY: y }) =>
    steps.push({ id, kind, at: { x, y }, state: 'gone' });
}

function trackPointers(world: World): void {
  const { presses } = world.resource(Pointing);
  for (let i = presses.length - 1; i >= 0; i--) if (presses[i].ended) presses.splice(i, 1);
  // Things and cameras move under a pointer that rests.
  for (const press of presses) movePress(world, press, press.at);
  for (const { id, kind, at, state, hit } of world.local(pendingSteps).splice(0)) {
    if (hit && world.isAlive(hit.entity)) beginPress(world, id, kind, at, hit);
    const press = presses.find(({ pointer, ended }) => pointer === id && !ended);
    if (!press) continue;
    movePress(world, press, at);
    if (state !== 'down') endPress(world, press, state === 'gone');
  }

  const held = presses.filter((press) => !press.ended && !press.stolen);
  const targets = (list: Press[]): Entity[] => list.flatMap((press) => world.deref(press.target) ?? []);
  keepTag(world, Pressed, targets(held));
  keepTag(world, Dragged, targets(held.filter((press) => press.dragging)));
  hover(world, held);
}

function hover(world: World, held: readonly Press[]): void {
  const hovered: Entity[] = [];
  let cursor = '';
  for (const pointer of world.input.pointerLocked ? [] : world.input.pointers) {
    if (!pointer.present) continue;
    const press = held.find((other) => other.pointer === pointer.id);
    const entity = press?.dragging ? zoneUnder(world, press) : pointableAt(world, pointer);
    if (entity) hovered.push(entity);
    const shown = press ? world.deref(press.target) : entity;
    if (shown && pointer.kind !== 'touch') cursor = cursorOf(world, shown, !!press);
  }
  for (const entity of world.query(Hovered))
    if (!hovered.includes(entity)) world.emit(PointerExited, { entity });
  for (const entity of new Set(hovered))
    if (!world.has(entity, Hovered)) world.emit(PointerEntered, { entity });
  keepTag(world, Hovered, hovered);

  // Writing only changes leaves the cursor to the game while the pointer is over nothing.
  const state = world.resource(Pointing);
  if (cursor !== state.cursor) world.input.cursor = state.cursor = cursor;
}

function cursorOf(world: World, entity: Entity, pressed: boolean): string {
  const { cursor } = world.get(entity, Pointable);
  return cursor || (!world.has(entity, Draggable) ? 'pointer' : pressed ? 'grabbing' : 'grab');
}

/** Leaves a tag on just these entities. */
export function keepTag(world: World, tag: AnyComponent, entities: readonly Entity[]): void {
  for (const entity of world.query(tag)) if (!entities.includes(entity)) world.remove(entity, tag);
  for (const entity of entities) if (world.isAlive(entity)) world.add(entity, tag);
}
