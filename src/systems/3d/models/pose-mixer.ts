import { quat } from 'gl-matrix';
import type { AnimationTrack, ModelData } from '../../../assets/models/model-data';
import { borrowColumns } from '../../../ecs/borrow';
import type { EntityRef } from '../../../ecs/entity';
import { unknownName } from '../../../errors';
import type { Quat } from '../../../math/rotation';
import { Orientation } from '../space/orientation';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { blend, sampleTrack } from './sample-track';

/** One property of one node. */
interface Slot {
  node: number;
  property: AnimationTrack['property'];
  /** The mix so far, and the value in the layer that is being added. */
  readonly mixed: Quat;
  readonly layer: Quat;
  usedIn: number;
}

const PROPERTY_OFFSETS = { position: 0, rotation: 1, scale: 2 };

export function clipOf(
  { animations }: ModelData,
  name: string,
): NonNullable<ReturnType<typeof animations.get>> {
  const clip = animations.get(name);
  if (clip) return clip;
  throw unknownName('animation', name, animations.keys());
}

/** Blends layers of clips over a model's rest pose. It touches only what one of the clips moves. */
export class PoseMixer {
  private readonly slots: Slot[] = [];
  private readonly used: Slot[] = [];
  private count = 0;
  private mix = 0;
  private model!: ModelData;

  begin(model: ModelData): void {
    this.model = model;
    this.count = 0;
    this.mix++;
  }

  /** Moves the mix towards these clips' pose, in which whatever they leave alone is at rest. */
  add(clips: readonly string[], time: number, weight: number): void {
    const { used } = this;
    for (let i = 0; i < this.count; i++) this.rest(used[i]);
    for (let i = 0; i < clips.length; i++) {
      const { tracks } = clipOf(this.model, clips[i]);
      for (let j = 0; j < tracks.length; j++) sampleTrack(tracks[j], time, this.slotFor(tracks[j]).layer);
    }
    for (let i = 0; i < this.count; i++)
      blend(used[i].mixed, used[i].layer, weight, used[i].property === 'rotation');
  }

  write(world: World, nodes: readonly EntityRef[]): void {
    const pose = borrowColumns(world, Transform);
    const turn = borrowColumns(world, Orientation);
    for (let i = 0; i < this.count; i++) {
      const { node, property, mixed } = this.used[i];
      const e = world.deref(nodes[node] ?? null);
      if (!e || !world.has(e, property === 'rotation' ? Orientation : Transform)) continue;
      if (property === 'position') {
        pose.x[e] = mixed[0];
        pose.y[e] = mixed[1];
        pose.z[e] = mixed[2];
      } else if (property === 'scale') {
        pose.scaleX[e] = mixed[0];
        pose.scaleY[e] = mixed[1];
        pose.scaleZ[e] = mixed[2];
      } else {
        turn.x[e] = mixed[0];
        turn.y[e] = mixed[1];
        turn.z[e] = mixed[2];
        turn.w[e] = mixed[3];
      }
    }
  }

  private slotFor({ node, property }: AnimationTrack): Slot {
    const index = node * 3 + PROPERTY_OFFSETS[property];
    const slot = (this.slots[index] ??= {
      node,
      property,
      mixed: [0, 0, 0, 1],
      layer: [0, 0, 0, 1],
      usedIn: 0,
    });
    if (slot.usedIn === this.mix) return slot;
    slot.usedIn = this.mix;
    this.rest(slot);
    quat.copy(slot.mixed, slot.layer);
    return (this.used[this.count++] = slot);
  }

  private rest({ node, property, layer }: Slot): void {
    const value = this.model.nodes[node][property];
    for (let i = 0; i < value.length; i++) layer[i] = value[i];
  }
}
