import type { Entity } from '../../../ecs/entity';
import { pairKey } from '../../physics/handle-maps';
import { ContactLedger } from '../../physics/contact-ledger';
import { BodyContactEnded, BodyContactStarted, type BodyContactPoint } from './contacts';
import { Gap } from './convex';
import type { Engine } from './engine';
import { measureContact } from './measure';
import { type Start, mergeAtJoins, reportedPair } from './surfaces';

const located = new Gap();

/** Gathers one step's contacts, and emits only those that really began or ended. */
export class ContactLog extends ContactLedger<Engine> {
  private readonly started: Start[] = [];

  /** The gap is in metres, and its normal points towards `a`. The time is a share of the tick. */
  describe(a: Entity, b: Entity, { point, normal }: Gap, impulse: number, time: number): void {
    const { handles, scale } = this.engine;
    const sign = a < b ? 1 : -1;
    const place: BodyContactPoint = {
      x: point.x * scale,
      y: point.y * scale,
      normalX: normal.x * sign + 0,
      normalY: normal.y * sign + 0,
      impulse: impulse * scale,
    };
    this.started.push({ entry: handles.contacts.get(pairKey(a, b))!, place, time });
  }

  finish(): void {
    const { engine } = this;
    this.started.sort((a, b) => a.time - b.time);
    const { starts, ends } = mergeAtJoins(engine, this.started, [...this.ended.values()]);
    for (const { entry, place } of starts) {
      engine.world.emit(BodyContactStarted, { a: entry.a, b: entry.b, ...place });
    }
    for (const entry of ends) engine.world.emit(BodyContactEnded, reportedPair(entry));
  }

  /** Rapier finds its contacts as a step begins. */
  protected describeSolved(a: Entity, b: Entity): void {
    const { engine } = this;
    let gap: Gap | undefined;
    let impulse = 0;
    engine.space.contactPair(engine.colliderOf(a)!, engine.colliderOf(b)!, (manifold, flipped) => {
      for (let i = 0; i < manifold.numContacts(); i++) impulse += manifold.contactImpulse(i);
      if (gap || !manifold.numSolverContacts()) return;
      gap = located;
      const [normal, sign] = [manifold.normal(), flipped ? 1 : -1];
      manifold.solverContactPoint(0, gap.point);
      gap.normal.x = normal.x * sign;
      gap.normal.y = normal.y * sign;
    });
    this.describe(a, b, gap ?? measureContact(engine, a, b), impulse, 0);
  }
}
