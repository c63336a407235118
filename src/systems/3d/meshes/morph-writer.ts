import type { Entity } from '../../../ecs/entity';
import * as Layout from '../../../frame/features/meshes';
import type { RecordStream } from '../../core/extraction/record-stream';
import type { World } from '../../core/world';
import type { MeshGroup } from './mesh-groups';
import { weightOf } from './morph';

/** One mesh's weights, as of the last frame that showed it. */
export interface WrittenWeights {
  readonly morph: MeshGroup['morph'];
  readonly weights: Float32Array;
  frame: number;
  /** Its first record, and how many targets are listed there. */
  first: number;
  count: number;
  /** The furthest that they move a vertex. */
  reach: number;
}

/** Packs the weights that are not 0, so that the shader visits only those targets. */
export class MorphWriter {
  private readonly written = new Map<number, WrittenWeights>();
  private frame = 0;
  private restores = 0;

  constructor(
    private readonly world: World,
    private readonly stream: RecordStream,
    private readonly reserve: () => number,
  ) {}

  begin(): void {
    // Weights do not glide across a restore.
    const hasJumped = this.restores !== this.world.restores;
    this.restores = this.world.restores;
    for (const [entity, { frame }] of this.written)
      if (hasJumped || frame !== this.frame) this.written.delete(entity);
    this.frame++;
  }

  of(entity: number): WrittenWeights {
    return this.written.get(entity)!;
  }

  write(entity: Entity, { morph, geometry }: MeshGroup): void {
    const { stream } = this;
    const { reaches } = geometry.targets!;
    let entry = this.written.get(entity);
    const isNew = !entry || entry.morph !== morph || entry.weights.length !== reaches.length;
    if (!entry || isNew) {
      entry = { morph, weights: new Float32Array(reaches.length), frame: 0, first: 0, count: 0, reach: 0 };
      this.written.set(entity, entry);
    }
    entry.frame = this.frame;
    entry.first = stream.length / Layout.MESH_WORDS;
    entry.count = entry.reach = 0;
    for (let target = 0, at = 0; target < reaches.length; target++) {
      const weight = weightOf(this.world, entity, morph!, target);
      const before = isNew ? weight : entry.weights[target];
      entry.weights[target] = weight;
      if (!weight && !before) continue;
      at = entry.count++ % Layout.WEIGHTS_PER_RECORD ? at + 4 : this.reserve();
      stream.words[at] = target;
      stream.floats[at + 1] = weight;
      stream.floats[at + 2] = before;
      entry.reach += reaches[target] * Math.max(Math.abs(weight), Math.abs(before));
    }
  }
}
