import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { f32 } from '../../../ecs/fields';
import type { CameraPose } from '../../../frame/camera';
import type { Extractor, ExtractorType, RenderScene } from '../../core/extraction/scene';
import type { Plugin } from '../../core/plugin';
import { type PoseColumns, Transform } from '../../core/transform/transform';

/** Makes an entity and its descendants seem far or near. Only their picture moves, and for each camera apart. */
export const Parallax = component(
  'tandem:Parallax',
  {
    /** The share of the camera's movement by which it scrolls: 0 stays on the screen, 1 is like the rest. */
    x: f32(1),
    y: f32(1),
    /** It is drawn in its true place while the camera is on this point, which counts from the entity. */
    originX: f32(),
    originY: f32(),
  },
  { with: [Transform], plugin: 'parallax', traits: ['animated'] },
);

/** Shifts the scene graph's poses while a camera is extracted, so that every drawer follows. */
class ParallaxShift implements Extractor {
  /** Each shifted entity, and the nearest one with `Parallax` at or above it. */
  private readonly members: Entity[] = [];
  private readonly leaders: Entity[] = [];
  private truePositions = new Float32Array(0);
  private count = 0;

  constructor(private readonly scene: RenderScene) {}

  beginFrame(): void {
    const { world, graph } = this.scene;
    const { members, leaders } = this;
    let count = 0;
    for (const leader of world.query(Parallax, Transform)) {
      members[count++] = leader;
      for (let i = count - 1; i < count; i++) {
        leaders[i] = leader;
        const end = world.hierarchy.appendChildren(members[i], members, count);
        for (let j = count; j < end; j++) if (!world.has(members[j], Parallax)) members[count++] = members[j];
      }
    }
    this.count = count;
    if (this.truePositions.length < count * 4) this.truePositions = new Float32Array(count * 8);
    for (let i = 0; i < count; i++) {
      const e = members[i];
      this.truePositions[i * 4] = graph.current.x[e];
      this.truePositions[i * 4 + 1] = graph.current.y[e];
      this.truePositions[i * 4 + 2] = graph.previous.x[e];
      this.truePositions[i * 4 + 3] = graph.previous.y[e];
    }
  }

  beginCamera(): void {
    const { graph, camera } = this.scene;
    this.endFrame();
    this.shift(graph.current, camera.pose);
    this.shift(graph.previous, camera.previousPose);
  }

  endFrame(): void {
    const { current, previous } = this.scene.graph;
    for (let i = 0; i < this.count; i++) {
      const e = this.members[i];
      current.x[e] = this.truePositions[i * 4];
      current.y[e] = this.truePositions[i * 4 + 1];
      previous.x[e] = this.truePositions[i * 4 + 2];
      previous.y[e] = this.truePositions[i * 4 + 3];
    }
  }

  private shift(poses: PoseColumns, { position }: CameraPose): void {
    const { world, graph } = this.scene;
    const { x, y, originX, originY } = world.columns(Parallax);
    // Backwards, so that a leader is still in its true place when its descendants are shifted.
    for (let i = this.count - 1; i >= 0; i--) {
      const e = this.members[i];
      const leader = this.leaders[i];
      if (world.layers[graph.layer[e]].space !== 'world') continue;
      poses.x[e] +=
        (position[0] - poses.x[leader] - originX[leader] * poses.scaleX[leader]) * (1 - x[leader]);
      poses.y[e] +=
        (position[1] - poses.y[leader] - originY[leader] * poses.scaleY[leader]) * (1 - y[leader]);
    }
  }
}

const parallaxExtractor: ExtractorType = { renderer: 'quads', create: (scene) => new ParallaxShift(scene) };

/** Makes `Parallax` work. `sheets()` and `tilemaps()` bring it. */
export function parallax(): Plugin {
  return { name: 'parallax', side: 'both', extractors: [parallaxExtractor] };
}
