import {
  Camera,
  type Entity,
  type LocalWorld,
  Transform,
  Visibility,
  type World,
  math,
  onAdded,
  resource,
} from 'tandem-engine';
import {
  FollowCamera,
  Passable,
  lookAt,
  type Vec3,
  raycastMeshes,
  vec3,
  worldPosition,
} from 'tandem-engine/3d';
import { Heading, Hero, Pillar, PillarCore, heroOf } from './state';

/** Radians a second, and radians for each CSS pixel of a drag. */
const [TURN_SPEED, DRAG_SPEED] = [2.4, 0.008];

/** Radians: how it looks down in the open, and at most. */
const [PITCH, STEEPEST] = [-0.33, -1.25];
/** Metres from the line of sight within which a pillar fades, what is then left of it, and how quickly, for each second. */
const [FADE_RADIUS, FADED, FADE_SPEED] = [1.1, 0.25, 5];

/** The pointer that turns the camera, and where it was in the last tick. */
const Drag = resource('Drag', { id: -1, x: 0 }, { side: 'local' });

export function spawnCamera(world: World): void {
  const follow = FollowCamera({ turnsWithTarget: false, height: 1.6, pitch: PITCH, distance: 6 });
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

/** With a wall at the hero's back it looks down over that, where it would otherwise be pushed up to their head. */
function clearPitch(world: World, hero: Entity, yaw: number): number {
  const origin = vec3.add(worldPosition(world, hero), [0, 0.5, 0]);
  for (let pitch = PITCH; pitch > STEEPEST; pitch -= 0.05) {
    const direction: Vec3 = [math.sin(yaw), -math.tan(pitch), math.cos(yaw)];
    if (!raycastMeshes(world, { origin, direction }, { maxDistance: 5, ignore: [Passable] })) return pitch;
  }
  return STEEPEST;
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
  const pitch = target ? math.damp(before.pitch, clearPitch(world, target, yaw), 8, world.dt) : PITCH;
  world.set(camera, FollowCamera, { yaw, pitch, target, snap: before.snap || target !== before.target });
  me.set(Heading, { yaw });
}

/** Only in the local part, since the rules would lead guards through it too. */
export const letCameraThrough = onAdded(PillarCore, (world, core) => world.add(core, Passable));

/** To stay in front of a pillar, the camera would have to jump to the hero's head. So it stays, and the pillar fades. */
export function fadePillars(world: LocalWorld): void {
  const camera = world.single(FollowCamera);
  const { target } = world.get(camera, FollowCamera);
  if (!target) return;
  const feet = worldPosition(world, target);
  const sight = vec3.subtract(worldPosition(world, camera), feet);
  for (const pillar of world.query(Pillar)) {
    const [x, , z] = vec3.subtract(worldPosition(world, pillar), feet);
    const share = Math.min((x * sight[0] + z * sight[2]) / (sight[0] * sight[0] + sight[2] * sight[2]), 1);
    const hides =
      share > 0 &&
      math.hypot(x - sight[0] * share, z - sight[2] * share) < FADE_RADIUS &&
      feet[1] + sight[1] * share < world.get(pillar, Pillar).height + FADE_RADIUS;
    const before = world.has(pillar, Visibility) ? world.get(pillar, Visibility).opacity : 1;
    const opacity = math.clamp(before + (hides ? -FADE_SPEED : FADE_SPEED) * world.dt, FADED, 1);
    world.add(pillar, Visibility({ opacity }));
  }
}
