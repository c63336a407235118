import { Camera, type LocalWorld, Transform, type World, math, resource } from 'tandem-engine';
import { FollowCamera, lookAt } from 'tandem-engine/3d';
import { Heading, Hero, heroOf } from './state';

/** Radians a second, and radians for each CSS pixel of a drag. */
const [TURN_SPEED, DRAG_SPEED] = [2.4, 0.008];

/** The pointer that turns the camera, and where it was in the last tick. */
const Drag = resource('Drag', { id: -1, x: 0 }, { side: 'local' });

export function spawnCamera(world: World): void {
  const follow = FollowCamera({ turnsWithTarget: false, height: 1.6, pitch: -0.33, distance: 6 });
  // Until a hero has joined, it looks over the first court.
  lookAt(world, world.spawn(follow, Transform({ y: 4, z: 11 })), [0, 1, 0]);
}

function dragged(world: World): number {
  const drag = world.resource(Drag);
  const pointer = world.input.pointers.find(({ isDown }) => isDown);
  const distance = pointer?.id === drag.id ? pointer.canvasX - drag.x : 0;
  Object.assign(drag, { id: pointer?.id ?? -1, x: pointer?.canvasX ?? 0 });
  return distance;
}

export function aimCamera(world: LocalWorld): void {
  const [camera, [me], { input }] = [world.single(FollowCamera), world.localPlayers, world];
  const before = world.get(camera, FollowCamera);
  const turn = input.axis('lookRight') * TURN_SPEED * world.dt + dragged(world) * DRAG_SPEED;
  const yaw = math.wrapAngle(before.yaw - turn);
  // A spectator follows somebody else.
  const target = heroOf(world, me.player?.index) ?? world.query(Hero)[0] ?? null;
  // An upright phone would show too little to the sides.
  const isUpright = input.viewport.height > input.viewport.width;
  world.set(camera, Camera, { fov: isUpright ? 1.35 : 0.95 });
  world.set(camera, FollowCamera, { yaw, target, snap: before.snap || target !== before.target });
  me.set(Heading, { yaw });
}
