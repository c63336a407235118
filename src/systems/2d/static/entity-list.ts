import { peekColumns } from '../../../ecs/borrow';
import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { type SceneGraph, type Subset, ownOpacity } from '../../core/extraction/scene-graph';
import { DEFAULT_LAYER, Layer, SortGroup, Visibility, layerIndex } from '../../core/transform/appearance';
import { Transform, createPose, readPose, writePose } from '../../core/transform/transform';
import type { World } from '../../core/world';

/** The living entities that have one value in an array of flags. */
export class EntityList implements Subset {
  version = 0;
  readonly entities: Entity[] = [];
  private descendants: Entity[] = [];
  private descendantsAs = '';
  private readonly pose = createPose();

  constructor(
    private readonly world: World,
    private readonly flags: Uint8Array,
    private readonly value: number,
  ) {}

  refresh(): void {
    const { entities, value } = this;
    const { alive, highest } = this.world.entities;
    const flags = this.flags.subarray(0, highest + 1);
    let count = 0;
    for (
      let e = flags.indexOf(value);
      e >= 0;
      e = flags[e + 1] === value ? e + 1 : flags.indexOf(value, e + 1)
    ) {
      if (alive[e]) entities[count++] = e as Entity;
    }
    entities.length = count;
    this.version++;
  }

  query(component: AnyComponent, other: AnyComponent): Entity[] {
    const [first, second] = [component, other].map((definition) => this.world.table(definition));
    return this.entities.filter((entity) => first.has(entity) && second.has(entity));
  }

  readInto(graph: SceneGraph): readonly Entity[] {
    const { world, entities, pose } = this;
    const [faded, placed, groups] = [Visibility, Layer, SortGroup].map((component) => world.table(component));
    const local = peekColumns(world, Transform);
    const { visible, opacity } = peekColumns(world, Visibility);
    const { name } = peekColumns(world, Layer);
    const defaultLayer = layerIndex(world.layers, DEFAULT_LAYER);
    for (let i = 0; i < entities.length; i++) {
      const e = entities[i];
      writePose(graph.current, e, readPose(local, e, pose));
      graph.opacity[e] = faded.has(e) ? ownOpacity(visible, opacity, e) : 1;
      graph.layer[e] = placed.has(e) ? name[e] : defaultLayer;
      graph.group[e] = groups.has(e) ? e : 0;
    }
    const state = `${this.version} ${world.hierarchy.version}`;
    if (state !== this.descendantsAs)
      this.descendants = graph.descendants.filter((e) => this.flags[e] === this.value);
    this.descendantsAs = state;
    return this.descendants;
  }
}
