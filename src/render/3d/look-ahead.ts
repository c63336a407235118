import { quat, vec3 } from 'gl-matrix';
import type { CameraPose } from '../../frame/camera';
import type { CameraView, Picture, Span } from '../../frame/frame';
import type { InputEvent } from '../../frame/input';
import { type Look, angleBetween, turnByPointer } from '../../frame/features/look';
import type { Light, LightingSpan } from '../../frame/features/meshes';
import type { Quat } from '../../math/rotation';

/** The picture with its looking cameras turned by input that it does not show yet, given tick by tick. */
export function lookAhead(picture: Picture, blend: number, input: readonly InputEvent[][]): Picture {
  const cameras = picture.cameras.map((camera): CameraView => {
    const { look } = camera;
    if (!look) return camera;
    const simulated = quat.slerp([0, 0, 0, 1], look.previousPose.rotation, look.pose.rotation, blend);
    const turn = quat.multiply(
      simulated,
      rotationAfter(look, blend, input),
      quat.conjugate([0, 0, 0, 1], simulated),
    );
    const turnPoses = <T extends Light | CameraView>(thing: T): T => ({
      ...thing,
      pose: turnAbout(thing.pose, look.pose.position, turn),
      previousPose: turnAbout(thing.previousPose, look.previousPose.position, turn),
    });
    const spans = camera.spans.map((span) =>
      isLighting(span)
        ? { ...span, lights: span.lights.map((light) => (light.carried ? turnPoses(light) : light)) }
        : span,
    );
    return { ...turnPoses(camera), spans, simulated: camera };
  });
  return { ...picture, cameras };
}

function rotationAfter(look: Look, blend: number, input: readonly InputEvent[][]): quat {
  const { rotation: latest } = look.pose;
  const rotation = quat.slerp([0, 0, 0, 1], look.from, latest, blend) as Quat;
  const drags = new Map(look.drags.map((drag) => [drag.id, drag]));
  // Tick by tick, since that is how the game holds the pitch within its limits.
  for (const events of input) {
    let [x, y] = [0, 0];
    for (const event of events) {
      if (event.type === 'motion') [x, y] = [x + event.x, y + event.y];
      else if (event.type === 'pointerGone') drags.delete(event.id);
      else if (event.type === 'pointer' && drags.has(event.id)) {
        const drag = drags.get(event.id)!;
        x += (event.x - drag.x) * drag.gain;
        y += (event.y - drag.y) * drag.gain;
        if (event.buttons) drags.set(event.id, { ...drag, x: event.x, y: event.y });
        else drags.delete(event.id);
      }
    }
    turnByPointer(rotation, look, x, y);
  }
  // Further on there would be gaps, so the rest of a sudden turn waits for the next frame.
  const angle = angleBetween(latest, rotation);
  return angle > look.reach ? quat.slerp(rotation, latest, rotation, look.reach / angle) : rotation;
}

function turnAbout<P extends Pick<CameraPose, 'position' | 'rotation'>>(pose: P, pivot: vec3, turn: quat): P {
  const offset = vec3.subtract([0, 0, 0], pose.position, pivot);
  return {
    ...pose,
    position: vec3.add(offset, vec3.transformQuat(offset, offset, turn), pivot),
    rotation: quat.multiply([0, 0, 0, 1], turn, pose.rotation),
  };
}

function isLighting(span: Span): span is LightingSpan {
  return (span as LightingSpan).stage === 'lighting';
}
