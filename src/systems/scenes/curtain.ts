import { childOf } from '../../ecs/hierarchy';
import type { Entity } from '../../ecs/entity';
import { fitLens } from '../../frame/camera';
import { Rectangle } from '../2d/quads/rectangle';
import { activeCameras, drawsLayer } from '../core/camera/camera';
import { Persistent } from '../core/persistent';
import { Layer, Visibility } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { loadingProgress } from './requests';
import { SceneState, registry } from './state';

/** In front of anything that a game would place. */
const CURTAIN_Z = 1e9;

/** Shows the fade and the loading bar, as ordinary entities that exist only while they are seen. */
export function showCurtain(world: World): void {
  const state = world.resource(SceneState);
  if (!state.cover) {
    if (state.curtain) world.despawn(state.curtain);
    return;
  }
  const layer = world.layers.findLast(({ space }) => space === 'screen') ?? world.layers.at(-1)!;
  const { name } = layer;
  const curtain = (state.curtain ??= world.spawn(Persistent, Layer({ name }), Transform({ z: CURTAIN_Z })));
  const cameras = activeCameras(world);
  const { lens } = cameras.find(({ values }) => drawsLayer(values, layer)) ?? cameras[0];
  const { width, height } = fitLens(lens, world.input.viewport);
  // Oversized, because a resize reaches the game a little late.
  const size = 4 * Math.max(width, height);
  world.add(
    curtain,
    Rectangle({ width: size, height: size, color: state.change?.color }),
    Visibility({ opacity: state.cover }),
  );
  showBar(world, curtain, width / 3);
}

function showBar(world: World, curtain: Entity, width: number): void {
  const progress = loadingProgress(world);
  const { loadingBar: color = 'white' } = world.local(registry).options;
  const parts = world.children(curtain);
  if (progress === null || color === false) return parts.forEach((part) => world.despawn(part));
  const height = width / 40;
  [1, progress].forEach((share, i) =>
    world.add(
      parts[i] ?? world.spawn(childOf(curtain)),
      Transform({ x: -width / 2 }),
      Rectangle({ width: width * share, height, radius: height / 2, anchorX: 0, color }),
      Visibility({ opacity: i ? 1 : 0.25 }),
    ),
  );
}
