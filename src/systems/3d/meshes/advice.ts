import { peekColumns } from '../../../ecs/borrow';
import { hypot } from '../../../math/scalar';
import { DirectionalLight } from '../lights/lights';
import { Orientation } from '../space/orientation';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';

/** The habits from other 3D libraries that would give a wrong picture and no error. */
export function* adviseOnSpace(world: World): Iterable<string> {
  for (const light of world.query(DirectionalLight)) {
    const { x, y } = world.get(light, Transform);
    if ((x || y) && !world.has(light, Orientation) && !world.parent(light))
      yield (
        'A DirectionalLight has a position but no Orientation, so it shines level, along -z. ' +
        'Aim it with lookAt(world, light, [0, 0, 0]).'
      );
  }
  const { x, y, z, w } = peekColumns(world, Orientation);
  // Angles that are written over the default leave w at 1.
  if (world.query(Orientation).some((e) => w[e] === 1 && hypot(x[e], y[e], z[e]) > 0.1))
    yield 'An Orientation is a quaternion, but one seems to hold angles. Write Orientation(euler({ yaw, pitch, roll })).';
}
