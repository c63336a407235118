import type { Geometry } from '../../../frame/features/geometry';
import type { GeometryUpload } from '../../../frame/features/meshes';
import type { RenderScene } from '../../core/extraction/scene';

/** How long the GPU keeps geometry that no mesh has, in case one is spawned again. */
const IDLE_FRAMES = 120;

/** Sends geometry to the page when it is first drawn, and frees it when no mesh has it any more. */
export class GeometryUploads {
  /** By the geometry itself, or for one that changes, by its entity. */
  private readonly held = new Map<Geometry | number, { id: number; sent?: Geometry; usedIn: number }>();
  private frame = 0;

  constructor(private readonly scene: RenderScene) {}

  keep(owner: Geometry | number): void {
    const entry = this.held.get(owner);
    if (entry) entry.usedIn = this.frame;
  }

  idOf(owner: Geometry | number, geometry: Geometry): number {
    if (!this.held.has(owner)) this.held.set(owner, { id: this.scene.ids.allocate(), usedIn: this.frame });
    const entry = this.held.get(owner)!;
    if (entry.sent !== geometry) {
      entry.sent = geometry;
      const data: GeometryUpload = { id: entry.id, geometry };
      this.scene.picture.uploads.push({ renderer: 'meshes', data });
    }
    return entry.id;
  }

  endFrame(): void {
    for (const [owner, { id, usedIn }] of this.held) {
      if (this.frame - usedIn < IDLE_FRAMES) continue;
      this.held.delete(owner);
      this.scene.ids.release(id);
    }
    this.frame++;
  }

  resend(): void {
    for (const entry of this.held.values()) entry.sent = undefined;
  }
}
