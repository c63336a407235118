import { component } from '../../../ecs/component';
import { f32 } from '../../../ecs/fields';
import type { ClipBox, Edges } from '../../../frame/frame';
import { cos, sin } from '../../../math/trigonometry';
import { quadExtractor } from '../quads/quad-writer';
import { Floating } from '../transform/appearance';
import { type Pose, type PoseColumns, Transform, createPose, readPose } from '../transform/transform';
import { type Drawable, type Drawer, type Extractor, type RenderScene, drawable } from './scene';

/** Shows an entity's descendants on its layer, and lets pointers reach them, only within a box around its position. */
export const ClipRect = drawable(
  component('tandem:ClipRect', { width: f32(100), height: f32(100) }, { with: [Transform] }),
  0,
  // It draws nothing; being drawable is how it brings its code with it.
  (scene) => {
    scene.use({ create: () => new Clipper(scene) });
    return () => {};
  },
);

/** Half the width and height of the upright box that holds a clip's own, which is the one that counts. */
export function clipReach({ angle, scaleX, scaleY }: Pose, width: number, height: number): [number, number] {
  const [along, across] = [Math.abs(cos(angle)), Math.abs(sin(angle))];
  const [x, y] = [Math.abs(width * scaleX) / 2, Math.abs(height * scaleY) / 2];
  return [x * along + y * across, x * across + y * along];
}

class Clipper implements Extractor {
  /** Each entity's nearest ancestor with a `ClipRect`, if they share a layer; else 0. */
  private readonly owners: Uint32Array;
  private readonly boxes = new Map<number, ClipBox>();

  constructor(private readonly scene: RenderScene) {
    this.owners = new Uint32Array(scene.world.capacity + 1);
  }

  beginFrame(): void {
    const { world, graph } = this.scene;
    const { owners } = this;
    const clips = world.table(ClipRect);
    if (!clips.count) return;
    const { parent } = world.hierarchy;
    const floating = world.table(Floating);
    const { descendants, layer } = graph;
    this.boxes.clear();
    owners.fill(0, 0, world.entities.highest + 1);
    for (let i = 0; i < descendants.length; i++) {
      const e = descendants[i];
      if (layer[e] === layer[parent[e]] && !floating.has(e))
        owners[e] = clips.has(parent[e]) ? parent[e] : owners[parent[e]];
    }
  }

  wrapDrawer(draw: Drawer, { rank }: Drawable): Drawer {
    const { scene, owners } = this;
    if (rank < 0 || !scene.world.table(ClipRect).count) return draw;
    const quads = scene.use(quadExtractor);
    return (entities, from, to) => {
      const { spans } = scene.camera;
      for (let start = from, end = from; start < to; start = end) {
        const owner = owners[entities[start]];
        while (end < to && owners[entities[end]] === owner) end++;
        const first = spans.length;
        if (owner) quads.closeSpan();
        draw(entities, start, end);
        // These are copies, so the writer also starts anew after them.
        if (owner)
          for (let i = first; i < spans.length; i++) spans[i] = { ...spans[i], clip: this.boxOf(owner) };
      }
    };
  }

  private boxOf(clip: number): ClipBox {
    const known = this.boxes.get(clip);
    if (known) return known;
    const { current, previous } = this.scene.graph;
    const outer = this.owners[clip] ? this.boxOf(this.owners[clip]) : undefined;
    const box = {
      edges: this.edgesOf(clip, current, outer?.edges),
      previousEdges: this.edgesOf(clip, previous, outer?.previousEdges),
      z: current.z[clip],
    };
    this.boxes.set(clip, box);
    return box;
  }

  private edgesOf(
    clip: number,
    poses: PoseColumns,
    outer: Edges = [-Infinity, -Infinity, Infinity, Infinity],
  ): Edges {
    const { width, height } = this.scene.world.columns(ClipRect);
    const pose = readPose(poses, clip, createPose());
    const [reachX, reachY] = clipReach(pose, width[clip], height[clip]);
    const [left, bottom] = [Math.max(pose.x - reachX, outer[0]), Math.max(pose.y - reachY, outer[1])];
    const [right, top] = [Math.min(pose.x + reachX, outer[2]), Math.min(pose.y + reachY, outer[3])];
    return [left, bottom, Math.max(left, right), Math.max(bottom, top)];
  }
}
