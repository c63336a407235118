import type { Entity } from '../../ecs/entity';
import { type TouchEntry, pairKey } from './books';
import { BodyShape, Character } from './components';
import type { Engine } from './engine';
import { TouchBegan, TouchEnded, type TouchPoint } from './touches';

/** Gathers one step's touches, and emits only those that really began or ended. */
export class TouchLog {
  private readonly ended = new Map<number, TouchEntry>();
  private readonly felt = new Set<number>();

  constructor(private readonly engine: Engine) {}

  /** `locate` gives metres, and a normal that points towards `a`. */
  begin(a: Entity, b: Entity, felt: boolean, locate: () => TouchPoint): void {
    const { world, books, scale } = this.engine;
    const key = pairKey(a, b);
    if (felt) this.felt.add(key);
    if (books.touches.has(key)) return;
    books.touches.set(key, { a, b, felt });
    if (this.ended.delete(key)) return;
    const { x, y, normalX, normalY, impulse } = locate();
    world.emit(TouchBegan, { a, b, x: x * scale, y: y * scale, normalX, normalY, impulse: impulse * scale });
  }

  end(a: Entity, b: Entity): void {
    const { touches } = this.engine.books;
    const key = pairKey(a, b);
    if (touches.has(key)) this.ended.set(key, touches.get(key)!);
    touches.delete(key);
  }

  takeRapierEvents(): void {
    const { world, events, owners, books } = this.engine;
    const { sensor } = world.columns(BodyShape);
    events.drainCollisionEvents((first, second, started) => {
      const [a, b] = [owners.get(first), owners.get(second)];
      if (!a || !b) return;
      const felt = !sensor[a] && !sensor[b] && (world.has(a, Character) || world.has(b, Character));
      if (started && !felt) this.begin(a, b, false, () => this.locate(a, b));
      else if (!started && !books.touches.get(pairKey(a, b))?.felt) this.end(a, b);
    });
  }

  /** After characters have moved, ends the touches that none of them felt again. */
  endUnfelt(): void {
    this.engine.books.touches.forEach(({ a, b, felt }, key) => {
      if (felt && !this.felt.has(key)) this.end(a, b);
    });
  }

  finish(): void {
    for (const { a, b } of this.ended.values()) this.engine.world.emit(TouchEnded, { a, b });
  }

  private locate(a: Entity, b: Entity): TouchPoint {
    const { engine } = this;
    const [first, second] = [engine.colliderOf(a)!, engine.colliderOf(b)!];
    let point: TouchPoint | undefined;
    let impulse = 0;
    engine.space.contactPair(first, second, (manifold, flipped) => {
      for (let i = 0; i < manifold.numContacts(); i++) impulse += manifold.contactImpulse(i);
      if (point || !manifold.numSolverContacts()) return;
      const { x, y } = manifold.solverContactPoint(0)!;
      const [normal, sign] = [manifold.normal(), flipped ? 1 : -1];
      point = { x, y, normalX: normal.x * sign + 0, normalY: normal.y * sign + 0, impulse };
    });
    if (point) return { ...point, impulse };
    // A sensor has no manifold.
    const contact = first.contactCollider(second, 1);
    const { x, y } = contact?.point1 ?? first.translation();
    return { x, y, normalX: contact?.normal2.x ?? 0, normalY: contact?.normal2.y ?? 0, impulse };
  }
}
