import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import { isEqualData } from '../../../ecs/plain-data';
import { usageError } from '../../../errors';
import type { Vec3 } from '../../../math/rotation';
import { ChaseTarget } from '../../agents/agents';
import type { World } from '../../core/world';
import { Mesh, Skin } from '../meshes/mesh';
import { Character3D, RigidBody3D } from '../physics/components';
import { type MeshIndex, currentMeshes } from '../queries/mesh-index';
import { type Sides, firstHit } from '../queries/raycast';
import { Passable, Walker } from '../queries/walker';
import { Billboard } from '../space/orientation';
import { worldPlacement } from '../space/placement';
import { NavAgent } from './agents';
import { Assembler } from './assemble';
import { NavIgnored, NavMesh, PathObstacle3D } from './components';
import { type Block, type Footprint, footprintOf } from './footprints';
import { type Piece, pieceOf } from './pieces';
import { type Settings, settingsOf } from './settings';
import type { Surface } from './surface';

/** Meshes at or under these are no part of a level. */
const LEFT_OUT = [NavIgnored, Passable, Walker, Character3D, NavAgent, ChaseTarget, Billboard, Skin];
/** The roles of meshes, besides the id of the obstacle that they belong to. */
const [UNKNOWN, SOLID, NONE] = [0, -1, -2];
const { dynamic: DYNAMIC } = RigidBody3D.fields.type.codes;
const DOWN: Vec3 = [0, -1, 0];

/** Keeps one `NavMesh`'s surface in line with the world. It is derived from the world alone, and never stale. */
export class Level {
  surface!: Surface;
  private readonly assembler: Assembler;
  private meshes!: MeshIndex;
  private readonly roles: Int32Array;
  private rolesVersion = -1;
  /** The level's root, and the bodies that are not dynamic. */
  private rolesKey = '';
  private readonly pieces: Piece[] = [];
  /** The numbers that the settings and the footprints were made from. */
  private described: unknown;

  constructor(
    private readonly world: World,
    private readonly entity: Entity,
  ) {
    this.assembler = new Assembler(entity);
    this.roles = new Int32Array(world.capacity + 1);
  }

  refresh(): this {
    const { world, entity, pieces } = this;
    const settings = settingsOf(world, entity);
    const root = world.get(entity, NavMesh).level ?? entity;
    this.forgetRoles(root);
    this.meshes = currentMeshes(world);
    const obstacles = this.sizedObstacles();
    const { cost } = world.columns(PathObstacle3D);
    let hasChanged = false;
    let count = 0;
    for (const mesh of this.meshes.meshes) {
      const role = (this.roles[mesh.entity] ||= this.findRole(mesh.entity, root));
      if (role > 0 && !this.hasSize(role))
        obstacles.push([{ ...mesh.geometry.bounds, placement: pieceOf(mesh).mesh.placement }, cost[role]]);
      const piece = role === SOLID && pieceOf(mesh);
      // The box of a mesh whose place is not a number is empty.
      if (!piece || piece.box[0] === Infinity) continue;
      hasChanged ||= pieces[count] !== piece;
      pieces[count++] = piece;
    }
    hasChanged ||= count !== pieces.length;
    pieces.length = count;
    const described = [settings, obstacles];
    if (hasChanged || !isEqualData(described, this.described)) {
      // If this is refused, the next call must not take the old surface for the present one.
      this.described = undefined;
      this.build(obstacles, settings);
      this.described = described;
    }
    return this;
  }

  /** Puts a point of the surface, which is only sampled, onto the level's own triangles. */
  settle(point: Vec3): Vec3 {
    const { stepHeight, cellHeight } = this.surface.settings;
    const reach = stepHeight + 2 * cellHeight;
    const origin: Vec3 = [point[0], point[1] + reach, point[2]];
    point[1] =
      firstHit(this.meshes, { origin, direction: DOWN }, 2 * reach, this.sidesOf)?.point[1] ?? point[1];
    return point;
  }

  private readonly sidesOf = (mesh: Entity): Sides => (this.roles[mesh] === SOLID ? 'both' : 'none');

  private build(obstacles: [Block, number][], settings: Settings): void {
    const footprints = obstacles.flatMap(
      ([block, cost]): Footprint | [] => footprintOf(block, cost, settings) ?? [],
    );
    // The library reads the clock for its log, which affects no result.
    this.surface = this.world.runAs('', () => this.assembler.surfaceOf(this.pieces, footprints, settings));
  }

  private hasSize(obstacle: number): boolean {
    const { width, height, depth } = this.world.columns(PathObstacle3D);
    return width[obstacle] + height[obstacle] + depth[obstacle] > 0;
  }

  private sizedObstacles(): [Block, cost: number][] {
    const { world } = this;
    const { width, height, depth, cost } = world.columns(PathObstacle3D);
    const sized = world.query(PathObstacle3D).filter((e) => this.hasSize(e));
    return sized.map((e) => {
      const max: Vec3 = [width[e] / 2, height[e] / 2, depth[e] / 2];
      return [{ min: [-max[0], -max[1], -max[2]], max, placement: worldPlacement(world, e) }, cost[e]];
    });
  }

  private forgetRoles(root: Entity): void {
    const { world } = this;
    // Each of these only ever rises.
    let version = world.restores + world.hierarchy.version + world.table(PathObstacle3D).version;
    for (const component of [Mesh, RigidBody3D, ...LEFT_OUT]) version += world.table(component).version;
    const key = [root, ...world.query(RigidBody3D).filter((e) => !this.tumbles(e))].join();
    if (version !== this.rolesVersion || key !== this.rolesKey) this.roles.fill(UNKNOWN);
    [this.rolesVersion, this.rolesKey] = [version, key];
  }

  private tumbles(entity: Entity): boolean {
    return (
      this.world.has(entity, RigidBody3D) && peekColumns(this.world, RigidBody3D).type[entity] === DYNAMIC
    );
  }

  private findRole(mesh: Entity, root: Entity): number {
    const { world } = this;
    let isLeftOut = false;
    let isInLevel = false;
    for (let e: Entity | null = mesh; e; e = world.parent(e)) {
      if (world.has(e, PathObstacle3D)) return e;
      if (isInLevel) continue;
      for (let i = 0; i < LEFT_OUT.length; i++) isLeftOut ||= world.has(e, LEFT_OUT[i]);
      isLeftOut ||= this.tumbles(e);
      isInLevel = e === root;
    }
    return isInLevel && !isLeftOut ? SOLID : NONE;
  }
}

const createLevels = (): Map<Entity, Level> => new Map();

/** The level of an entity with a `NavMesh`, as it is at this moment. The local part uses the shared part's own. */
export function levelOf(world: World, entity: Entity): Level {
  world.expectAlive(entity, 'find a way over');
  if (!world.has(entity, NavMesh))
    throw usageError(`Entity ${entity} has no NavMesh. Add one to the entity that holds the level's meshes.`);
  const owner = world.shared.isAlive(entity) && world.shared.has(entity, NavMesh) ? world.shared : world;
  const levels = owner.local(createLevels);
  if (!levels.has(entity)) {
    for (const other of levels.keys()) if (!owner.has(other, NavMesh)) levels.delete(other);
    levels.set(entity, new Level(owner, entity));
  }
  return levels.get(entity)!.refresh();
}
