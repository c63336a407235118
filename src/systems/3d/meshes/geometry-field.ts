import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { type Assets, asset } from '../../core/assets/assets';
import type { World } from '../../core/world';
import { memoize } from '../../../math/memoize';

/** A model's code, and the number of one of its parts. */
export interface PartAddress {
  readonly model: number;
  readonly part: number;
}

/** The codes of a column that are not assets' are shared out evenly among the models, for their parts. */
interface PartCodes {
  readonly first: number;
  readonly perModel: number;
  /** Each model's own code. */
  readonly models: readonly number[];
}

const CODES = 0x10000;

const partCodes = memoize((assets: Assets): PartCodes => {
  const models = assets.declared.flatMap(([, { kind }], index) => (kind === 'model' ? [index + 1] : []));
  const first = assets.declared.length + 1;
  return { first, perModel: Math.floor((CODES - first) / models.length), models };
});

/** The part that a geometry's code stands for, unless it is an asset's. */
export function partBehind(assets: Assets, code: number): PartAddress | undefined {
  if (code <= assets.declared.length) return undefined;
  const { first, perModel, models } = partCodes(assets);
  return { model: models[Math.floor((code - first) / perModel)], part: (code - first) % perModel };
}

/** Names a geometry asset, or a part of a model, as in 'fox#0'. A model's own meshes read as their parts. */
export function geometryField(
  ownPart: (world: World, mesh: Entity) => PartAddress | undefined,
): ReturnType<typeof asset<'geometry'>> {
  const plain = asset('geometry', 'box');
  return {
    ...plain,
    encode(value, context) {
      const { assets } = context as World;
      const match = typeof value === 'string' && !assets.has(value) && /^(.*)#(\d+)$/s.exec(value);
      if (!match) return plain.encode(value, context);
      const { first, perModel, models } = partCodes(assets);
      const [model, part] = [assets.code(match[1], 'model'), Number(match[2])];
      if (part < perModel) return first + models.indexOf(model) * perModel + part;
      throw usageError(
        `"${value}" is past the first ${perModel} parts of its model, which are all that can be named ` +
          `in a game with ${models.length} models. Put that mesh in a smaller file.`,
      );
    },
    decode(code, context, row) {
      const world = context as World;
      const found = (row && ownPart(world, row as Entity)) || partBehind(world.assets, code);
      return found ? `${world.assets.nameOf(found.model)}#${found.part}` : plain.decode(code, context);
    },
  };
}
