import { vec3 } from 'gl-matrix';
import { type Component, component, hasTrait } from '../../../ecs/component';
import { type Entity, NO_ENTITY } from '../../../ecs/entity';
import { bool, f32 } from '../../../ecs/fields';
import { type Vec3, Y_AXIS } from '../../../math/rotation';
import { cos, sin } from '../../../math/trigonometry';
import type { World } from '../../core/world';
import { rotate, setWorldPosition, worldPosition } from '../space/aiming';
import { createPlacement, worldPlacement } from '../space/placement';
import { Model } from './model';
import { type ClipCursor, type LayerState, type Playback, strengthOf } from './playback';
import { type PlaybackListener, type RiggedModel, rigLayerOf } from './rig';
import { TrackSampler } from './sample-track';

/** How a model's clips move it in this tick. If a clip has `rootMotion`, it comes in the model's first animated tick. */
export const RootMotion = component(
  'tandem:RootMotion',
  {
    /** If false, the model stays where it is, and the rest is there for the game to use. */
    apply: bool(true),
    /** Units a second, along the world's axes. */
    vx: f32(),
    vy: f32(),
    vz: f32(),
    /** Radians a second, to the left. */
    turn: f32(),
    /** How much of the pose comes from clips with root motion, from 0 to 1. */
    weight: f32(),
  },
  { with: [Model] },
);

type Walking = Component<Record<'vx' | 'vz', ReturnType<typeof f32>>>;

/** A move is x, y and z as the model faces at its start, the yaw, and the weight of the clips that make it. */
const [YAW, WEIGHT, SIZE] = [3, 4, 5];
/** A clip that repeats more often than this in one tick leaves out the earlier rounds. */
const MAX_ROUNDS = 16;
const createMove = (): Float64Array => new Float64Array(SIZE);

/** Blends the clips' moves with the same weights as their poses, and carries them out. */
class RootMover implements PlaybackListener {
  private entity = NO_ENTITY;
  private model!: RiggedModel;
  private layer: LayerState | undefined;
  private readonly beneath = createMove();
  private readonly mixed = createMove();
  private readonly own = createMove();
  private readonly move = createMove();
  private readonly from = createMove();
  private readonly to = createMove();
  private readonly sampler = new TrackSampler();
  private readonly placement = createPlacement();
  private readonly shift: Vec3 = [0, 0, 0];
  private readonly place: Vec3 = [0, 0, 0];

  constructor(private readonly world: World) {}

  begin(entity: Entity, model: RiggedModel): void {
    this.entity = entity;
    this.model = model;
    this.layer = undefined;
    this.mixed.fill(0);
  }

  advanced(playback: Playback, state: LayerState, cursor: ClipCursor): void {
    const { model, beneath, mixed, own, move } = this;
    const layer = rigLayerOf(model, state.name);
    if (!layer || layer.additive) return;
    if (state !== this.layer) beneath.set(mixed);
    this.layer = state;
    own.fill(0);
    let total = 0;
    for (let i = 0; i < playback.clips.length; i++) {
      const { clip, weight } = cursor.seek(model, playback, i);
      if (!weight || !(clip.holdsRoot || playback.mix?.weights)) continue;
      this.measure(cursor, playback.loop);
      total += weight;
      for (let j = 0; j < SIZE; j++) own[j] += move[j] * weight;
    }
    const share = Math.min(total, 1) * strengthOf(playback) * (layer.mask?.[model.rig!.root] ?? 1);
    for (let j = 0; j < SIZE; j++) {
      const target = beneath[j] + (own[j] / (total || 1) - beneath[j]) * share;
      mixed[j] += (target - mixed[j]) * playback.weight;
    }
  }

  end(): void {
    const { world, entity: e, mixed, shift } = this;
    if (!world.has(e, RootMotion)) world.add(e, RootMotion);
    const motion = world.columns(RootMotion);
    // One tick more than it moves, so that a walker is brought to a halt.
    if (!mixed[WEIGHT] && !motion.weight[e]) return;
    const { rotation, scale } = worldPlacement(world, e, this.placement);
    vec3.set(shift, mixed[0] * scale[0], mixed[1] * scale[1], mixed[2] * scale[2]);
    vec3.transformQuat(shift, shift, rotation);
    const yaw = scale[0] * scale[2] < 0 ? -mixed[YAW] : mixed[YAW];
    const rate = world.dt && 1 / world.dt;
    motion.vx[e] = shift[0] * rate;
    motion.vy[e] = shift[1] * rate;
    motion.vz[e] = shift[2] * rate;
    motion.turn[e] = yaw * rate;
    motion.weight[e] = mixed[WEIGHT];
    if (!motion.apply[e]) return;
    if (yaw) rotate(world, e, Y_AXIS, yaw);
    if (!this.steerWalker() && vec3.squaredLength(shift))
      setWorldPosition(world, e, vec3.add(shift, shift, worldPosition(world, e, this.place)) as Vec3);
  }

  /** Hands the velocity to the nearest walker or character at or above the model, if there is one. */
  private steerWalker(): boolean {
    const { world, entity } = this;
    const { tables } = world;
    for (let e: Entity | null = entity; e; e = world.parent(e)) {
      for (let i = 0; i < tables.length; i++) {
        if (!hasTrait(tables[i].definition, 'walks') || !tables[i].has(e)) continue;
        const { vx, vz } = world.columns(tables[i].definition as Walking);
        vx[e] = world.columns(RootMotion).vx[entity];
        vz[e] = world.columns(RootMotion).vz[entity];
        return true;
      }
    }
    return false;
  }

  /** Sets `move` to a clip's last step, which may cross the seam of its loop. */
  private measure({ clip: { rootPath }, time, step, period }: ClipCursor, loop: boolean): void {
    const { move, sampler, from, to } = this;
    move.fill(0);
    if (!rootPath) return;
    move[WEIGHT] = 1;
    const round = loop && period ? Math.floor((time - step) / period) : 0;
    let start = time - step - round * period;
    for (let left = Math.min(Math.abs(round), MAX_ROUNDS); left >= 0; left--) {
      sampler.time = start;
      sampler.sample(rootPath, from);
      sampler.time = !left ? time : round < 0 ? period : 0;
      sampler.sample(rootPath, to);
      start = round < 0 ? 0 : period;
      const sine = sin(move[YAW] - from[YAW]);
      const cosine = cos(move[YAW] - from[YAW]);
      move[0] += (to[0] - from[0]) * cosine + (to[2] - from[2]) * sine;
      move[1] += to[1] - from[1];
      move[2] += (to[2] - from[2]) * cosine - (to[0] - from[0]) * sine;
      move[YAW] += to[YAW] - from[YAW];
    }
  }
}

export const moveByRoot = (world: World): PlaybackListener => new RootMover(world);
