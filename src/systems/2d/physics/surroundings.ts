import type { RigidBody } from '@dimforge/rapier2d-deterministic-compat';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { hypot } from '../../../math/scalar';
import { Bounds } from './bounds';
import { BodyShape } from './components';
import { type Convex, Square, isNear } from './convex';
import type { Engine } from './engine';
import { figureAt } from './geometry';
import { Placement, Placer } from './placing';
import { Pool } from './pool';

/** Metres around a move in which obstacles are gathered, so that one search mostly serves a whole tick. */
const SPARE = 0.3;

/** One convex piece of a solid shape, where it is in the world. */
export class Piece {
  entity = NO_ENTITY;
  /** None for scenery. */
  body: RigidBody | undefined;
  /** The same for pieces that cannot move against each other. */
  frame = NO_ENTITY;
  convex!: Convex;
  oneWay = false;
}

/** The solid pieces around one shape, by ascending entity. */
export class Surroundings {
  private own = NO_ENTITY;
  /** Those before `start` are from earlier searches, and what the shape has met may refer to them. */
  private readonly pieces = new Pool(() => new Piece());
  private start = 0;
  private readonly placer = new Placer();
  private readonly searched = new Square();
  private readonly bounds = new Bounds();
  private readonly placement = new Placement();
  private readonly local = new Square();

  constructor(
    private readonly engine: Engine,
    private readonly accepts: (shape: Entity) => boolean,
  ) {}

  get length(): number {
    return this.pieces.length - this.start;
  }

  at(index: number): Piece {
    return this.pieces.at(this.start + index);
  }

  begin(own: Entity): void {
    this.own = own;
    this.pieces.clear();
    this.placer.clear();
    this.start = 0;
    this.searched.reach = -Infinity;
  }

  /** Makes sure that every piece in the area is listed. */
  cover({ middle, reach }: Square): void {
    const { searched } = this;
    if (hypot(middle.x - searched.middle.x, middle.y - searched.middle.y) + reach <= searched.reach) return;
    searched.middle.copy(middle);
    searched.reach = reach + SPARE;
    const { world, broadPhase } = this.engine;
    const { sensor } = world.columns(BodyShape);
    const count = broadPhase.search(this.own, this.bounds.clear().includeSquare(searched));
    this.start = this.pieces.length;
    for (let i = 0; i < count; i++) {
      const other = broadPhase.found[i];
      if (!sensor[other] && this.accepts(other)) this.addPiecesOf(other);
    }
  }

  private addPiecesOf(entity: Entity): void {
    const { engine, searched, placement, local } = this;
    const body = engine.parentOf(entity);
    const frame = !body || body.isFixed() ? NO_ENTITY : engine.handles.shapes.get(entity)!.body;
    placement.read(engine.colliderOf(entity)!);
    local.middle.copy(searched.middle);
    placement.toLocal(local.middle);
    local.reach = searched.reach;
    const { pieces } = figureAt(engine, entity);
    for (let i = 0; i < pieces.length; i++) {
      if (!isNear(pieces[i], local)) continue;
      const piece = this.pieces.add();
      piece.entity = entity;
      piece.body = body;
      piece.frame = frame;
      piece.convex = this.placer.place(pieces[i], placement);
      piece.oneWay = !!engine.world.columns(BodyShape).oneWay[entity];
    }
  }
}
