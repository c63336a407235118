import { mat4 } from 'gl-matrix';
import {
  type CameraPose,
  type Fit,
  type Lens,
  createMatrix,
  projectionMatrix,
  viewMatrix,
} from '../../../frame/camera';
import { type Look, angleBetween, turnByPointer } from '../../../frame/features/look';
import type { Quat } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';
import { asin, atan2, sin, tan } from '../../../math/trigonometry';
import type { ActiveCamera } from '../../core/camera/camera';
import type { CullingView, Drawer, Extractor, ExtractorType, RenderScene } from '../../core/extraction/scene';
import { lookNotes } from './look-ahead';

/** Radians around the view that are kept for a turn that begins from rest... */
const LEAST_REACH = 0.35;
/** ...and for how many more frames of one that is under way. */
const FRAMES_OF_REACH = 4;
/** Radians from a view's middle. One that must reach further is not culled at all. */
const WIDEST_VIEW = 1.55;
/** A scale that brings every place in the world into view. */
const VANISHING = 1e-30;

/** Readies the pictures of cameras that the page turns ahead of the simulation. */
class LookExtractor implements Extractor {
  /** By entity, the look of the camera that it is or hangs from. */
  private readonly looks = new Map<number, Look>();

  constructor(private readonly scene: RenderScene) {}

  beginFrame(): void {
    const { world } = this.scene;
    const notes = world.local(lookNotes);
    this.looks.clear();
    for (const [camera, note] of notes) {
      note.drawn = true;
      const poses = note.tick === world.tick && this.scene.cameraPoses.get(camera);
      if (!poses) notes.delete(camera);
      if (!poses || !this.scene.live || !(world.input.pointerLocked || note.drags.length)) continue;
      const [previousPose, pose] = poses;
      const from = [...previousPose.rotation] as Quat;
      if (previousPose !== pose) turnByPointer(from, note.rules, note.x, note.y);
      const reach = LEAST_REACH + FRAMES_OF_REACH * angleBetween(previousPose.rotation, pose.rotation);
      const look = { ...note.rules, drags: note.drags, previousPose, pose, from, reach };
      for (const member of world.hierarchy.family(camera)) this.looks.set(member, look);
    }
  }

  describeCamera({ entity }: ActiveCamera, { fit, now, before }: CullingView): void {
    const { camera } = this.scene;
    const { lens, pose, previousPose } = camera;
    camera.look = lens.projection === 'perspective' ? this.looks.get(entity ?? 0) : undefined;
    if (!camera.look) return;
    camera.followsInput = true;
    // The reach takes in the previous rotation too.
    widenView(now, lens, pose, fit, camera.look.reach);
    widenView(before, lens, { ...previousPose, rotation: pose.rotation }, fit, camera.look.reach);
  }

  /** Whether the entity turns with the scene's camera. */
  carries(entity: number): boolean {
    const { look } = this.scene.camera;
    return look !== undefined && this.looks.get(entity) === look;
  }

  /** Gives entities that turn with the camera spans of their own. */
  wrapDrawer(draw: Drawer): Drawer {
    if (!this.looks.size) return draw;
    return (entities, from, to) => {
      const { look, spans } = this.scene.camera;
      if (!look || this.scene.space === 'screen') return draw(entities, from, to);
      const { parent } = this.scene.world.hierarchy;
      const isCarried = (i: number): boolean => parent[entities[i]] !== 0 && this.carries(entities[i]);
      for (let start = from, end = from; start < to; start = end) {
        const carried = isCarried(start);
        while (end < to && isCarried(end) === carried) end++;
        // Writers add to the last span only while it is their own, so they begin anew before and after.
        const earlier = carried ? spans.splice(0) : undefined;
        draw(entities, start, end);
        if (!earlier) continue;
        for (const span of earlier.concat(spans.splice(0).map((own) => ({ ...own, carried }))))
          spans.push(span);
      }
    };
  }
}

/** A view's matrix for culling, which holds whatever it could show after a turn of `reach` in any direction. */
function widenView(out: mat4, lens: Lens, pose: CameraPose, fit: Fit, reach: number): void {
  const projection = projectionMatrix(createMatrix(), lens, pose, fit);
  const slopes = [1 / projection[0], 1 / projection[5]];
  const halfAngles = slopes.map((slope, axis) => {
    // A side tilts about the eye, which moves its corners less than its middle.
    const cornerDistance = hypot(1, slope, slopes[1 - axis]) / hypot(1, slope);
    return atan2(slope, 1) + asin(Math.min(1, sin(Math.min(reach, Math.PI / 2)) * cornerDistance));
  });
  if (Math.max(...halfAngles) > WIDEST_VIEW)
    return void mat4.fromScaling(out, [VANISHING, VANISHING, VANISHING]);
  [projection[0], projection[5]] = halfAngles.map((angle) => 1 / tan(angle));
  mat4.multiply(out, projection, viewMatrix(out, pose));
}

export const lookExtractor: ExtractorType<LookExtractor> = {
  renderer: 'meshes',
  create: (scene) => new LookExtractor(scene),
};
