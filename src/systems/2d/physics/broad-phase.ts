import type { Collider } from '@dimforge/rapier2d-deterministic-compat';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { ScratchPoint } from '../../../math/point';
import { BoxIndex } from '../collision/box-index';
import type { Bounds } from './bounds';
import { BodyShape } from './components';
import type { Engine } from './engine';
import type { Motion } from './motions';
import { Track } from './track';

/** Metres by which a search of Rapier's tree is widened. A shape that strays further from its box there is listed. */
const MARGIN = 0.2;

/**
 * Finds the shapes that may be in an area at any time of this tick. Rapier's tree has only where its last step
 * left them, so those that are new, were put elsewhere or move fast are kept in an index beside it.
 */
export class BroadPhase {
  /** The last search's shapes, by ascending entity, up to the count that it returned. */
  readonly found: Entity[] = [];
  private count = 0;
  private own = NO_ENTITY;
  private ownBody = NO_ENTITY;
  private readonly listed = new BoxIndex();
  /** The shape that each box of `listed` is around. */
  private readonly listedShapes: Entity[] = [];
  /** Measured only if there is a search. */
  private readonly pendingShapes: Entity[] = [];
  private readonly pendingBodies: Entity[] = [];
  private readonly track: Track;
  private readonly middle = new ScratchPoint();
  private readonly halfSize = new ScratchPoint();

  constructor(private readonly engine: Engine) {
    this.track = new Track(engine);
  }

  clear(): void {
    this.listed.clear();
    this.pendingShapes.length = this.pendingBodies.length = 0;
  }

  noteShape(shape: Entity): void {
    this.pendingShapes.push(shape);
  }

  noteBody(body: Entity): void {
    this.pendingBodies.push(body);
  }

  noteMotion({ body, length, turn }: Motion): void {
    // The turn is judged for parts up to two metres from the body's position.
    if (length + 2 * Math.abs(turn) > MARGIN) this.noteBody(body);
  }

  /** Looks for what the shape `own` can meet: those on other bodies, and on layers that agree. */
  search(own: Entity, area: Bounds): number {
    const { engine, listed, middle, halfSize } = this;
    this.listPending();
    this.own = own;
    this.ownBody = engine.handles.shapes.get(own)!.body;
    this.count = 0;
    middle.x = (area.left + area.right) / 2;
    middle.y = (area.bottom + area.top) / 2;
    halfSize.x = area.right - middle.x + MARGIN;
    halfSize.y = area.top - middle.y + MARGIN;
    engine.space.collidersWithAabbIntersectingAabb(middle, halfSize, this.visit);
    for (let i = listed.search(area); i--;) this.add(this.listedShapes[listed.found[i]]);
    return this.count;
  }

  private readonly visit = ({ handle }: Collider): boolean => {
    const other = this.engine.owners.get(handle);
    if (other) this.add(other);
    return true;
  };

  private add(other: Entity): void {
    const { engine, own, ownBody, found } = this;
    const { layer, hits } = engine.world.columns(BodyShape);
    if (!((hits[own] >> layer[other]) & (hits[other] >> layer[own]) & 1)) return;
    if (engine.handles.shapes.get(other)!.body === ownBody) return;
    // Sorted as they come, since `sort` makes a copy.
    let at = this.count;
    while (at > 0 && found[at - 1] > other) at--;
    if (at > 0 && found[at - 1] === other) return;
    for (let i = this.count++; i > at; i--) found[i] = found[i - 1];
    found[at] = other;
  }

  private listPending(): void {
    const { engine, pendingShapes, pendingBodies } = this;
    while (pendingBodies.length) {
      const body = engine.bodyOf(pendingBodies.pop()!)!;
      for (let i = body.numColliders(); i--;) pendingShapes.push(engine.owners.get(body.collider(i).handle)!);
    }
    while (pendingShapes.length) {
      const shape = pendingShapes.pop()!;
      this.listedShapes[this.listed.add(this.track.follow(shape).bounds)] = shape;
    }
  }
}
