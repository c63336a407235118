import type { Plugin } from '../../core/plugin';
import type { World } from '../../core/world';
import { CasterShapes } from './caster-shapes';
import { ShadowCaster } from './components';
import { lightExtractor } from './extractor';
import { wallKindsInUse } from './wall-source';

function* advise(world: World): Iterable<string> {
  const shapes = new CasterShapes(world);
  const shapeless = world.query(ShadowCaster).find((entity) => !shapes.find(entity));
  if (shapeless)
    yield `The ShadowCaster of entity ${shapeless} has no shape, so it stops no light. Give it a size, or give the entity a Collider or a BodyShape.`;
  for (const kind of wallKindsInUse(world)) yield* kind.advise(world);
}

/** Makes `Light` and `Darkness` work, with their shadows and normal maps. It only draws, and changes no state. */
export function lighting(): Plugin {
  return {
    name: 'lighting',
    page: { module: 'tandem-engine/light/page', export: 'lightRenderer' },
    extractors: [lightExtractor],
    advise,
  };
}
