import type { Entity } from '../../../ecs/entity';
import { ContactLedger } from '../../physics/contact-ledger';
import { BodyContactEnded3D, type BodyContactPoint3D, BodyContactStarted3D } from './contacts';
import type { Engine } from './engine';
import { type Touch3D, measureContact } from './measure';
import { fromVector, signed } from './vectors';

/** Describes one step's new contacts, and emits its events. */
export class ContactLog extends ContactLedger<Engine> {
  private readonly started: [time: number, event: { a: Entity; b: Entity } & BodyContactPoint3D][] = [];

  /** The normal points towards `a`. The time is a share of the tick. */
  describe(a: Entity, b: Entity, { point, normal }: Touch3D, impulse: number, time: number): void {
    const place = { point: signed(point, 1), normal: signed(normal, a < b ? 1 : -1), impulse };
    this.started.push([time, a < b ? { a, b, ...place } : { a: b, b: a, ...place }]);
  }

  finish(): void {
    const { world } = this.engine;
    for (const [, event] of this.started.sort((a, b) => a[0] - b[0]))
      world.emitUncopied(BodyContactStarted3D, event);
    for (const { a, b } of this.ended.values()) world.emitUncopied(BodyContactEnded3D, { a, b });
  }

  protected describeSolved(a: Entity, b: Entity): void {
    const { engine } = this;
    let touch: Touch3D | undefined;
    let impulse = 0;
    engine.space.contactPair(engine.colliderOf(a)!, engine.colliderOf(b)!, (manifold, flipped) => {
      for (let i = manifold.numContacts(); i--;) impulse += manifold.contactImpulse(i);
      const point = !touch && manifold.numSolverContacts() && manifold.solverContactPoint(0);
      if (point)
        touch = { point: fromVector(point), normal: signed(fromVector(manifold.normal()), flipped ? 1 : -1) };
    });
    this.describe(a, b, touch ?? measureContact(engine, a, b), impulse, 0);
  }
}
