import type { AnyComponent } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import type { RapierEngine } from './engine';
import { LARGEST } from './fields';
import { bodyAboveIn } from './kit';

/**
 * Lists the entities that Rapier must not hear of. It does not check its input, and one NaN would spread to
 * every body that it touches. They come back when their values are sound. `sizeOfPose` sums a pose's magnitudes.
 */
export function findNonFinite(engine: RapierEngine, sizeOfPose: (entity: Entity) => number): void {
  const { world, nonFinite, kit } = engine;
  nonFinite.clear();
  const changed = (all: readonly Entity[]): readonly Entity[] =>
    engine.isUnchanged ? all.filter((e) => !engine.isUnchanged!(e)) : all;
  for (const component of [kit.RigidBody, kit.Character, kit.BodyShape]) {
    checkFields(world, component, changed(world.query(component)), nonFinite);
    const entities = changed(world.query(component, Transform));
    for (let i = 0; i < entities.length; i++)
      if (!(sizeOfPose(entities[i]) <= LARGEST)) nonFinite.add(entities[i]);
  }
  checkFields(world, kit.Joint, world.query(kit.Joint), nonFinite);
  if (!nonFinite.size) return;
  for (const e of world.query(kit.BodyShape)) if (nonFinite.has(bodyAboveIn(kit, world, e))) nonFinite.add(e);
}

function checkFields(
  world: World,
  component: AnyComponent,
  entities: readonly Entity[],
  nonFinite: Set<Entity>,
): void {
  const { fields, columns } = world.table(component);
  for (let index = 0; index < fields.length; index++) {
    const column = columns[index];
    if (!(column instanceof Float32Array)) continue;
    const { initial, infinite } = fields[index];
    const limit = infinite || !Number.isFinite(initial) ? Infinity : Math.fround(LARGEST);
    for (let i = 0; i < entities.length; i++)
      if (!(Math.abs(column[entities[i]]) <= limit)) nonFinite.add(entities[i]);
  }
}
