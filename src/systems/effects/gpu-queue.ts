import type { ShaderAsset } from '../../assets/shader';
import type { Texture } from '../../assets/source';
import type { TargetAsset } from '../../assets/target';
import type { EffectsUpload, ShaderSource } from '../../frame/features/effects';
import type { MediaIds } from '../../frame/media-ids';
import type { ShaderUse } from '../../frame/shader-use';
import type { World } from '../core/world';
import { shaderCode } from './components';
import { uniformNumbers } from './uniforms';

/** Where a world that is drawn keeps its queue. Under `simulate()` there is none, and nothing piles up. */
export const queueSlot = (): { queue?: GpuQueue } => ({});

/** What the page must do, in order. Ticks add to it, so each step has the uniforms of its own tick. */
export class GpuQueue {
  private uploads: EffectsUpload[] = [];
  /** By the loaded source itself, so that an asset which is loaded anew is built anew. */
  private readonly shaderIds = new Map<ShaderSource, number>();
  /** The loaded assets that the page has, and the float targets that it has filled. */
  private readonly sent = new WeakSet<object>();
  private started = new WeakSet<Texture>();
  private restores: number;

  constructor(
    private readonly world: World,
    private readonly ids: MediaIds,
  ) {
    this.restores = world.restores;
  }

  /** Undefined while the shader is not ready. */
  use(code: number, previousTime = this.world.time): ShaderUse | undefined {
    const { world, shaderIds } = this;
    const source = world.assets.valueOf<ShaderSource>(code);
    if (!source) return undefined;
    const [name, asset] = world.assets.declared[code - 1];
    if (!shaderIds.has(source)) shaderIds.set(source, this.ids.allocate());
    const id = shaderIds.get(source)!;
    this.sendOnce(source, { type: 'shader', id, name, source });
    const { discards, reach } = source;
    const values = uniformNumbers(world, asset as ShaderAsset);
    const images = source.uniforms.filter(({ type }) => type === 'sampler2D').length;
    return { id, discards, reach, images, values, time: [previousTime, world.time] };
  }

  /** Makes and fills the targets that the page lacks. A restore starts float targets again. */
  prepareTargets(): void {
    const { assets, restores } = this.world;
    if (restores !== this.restores) {
      this.restores = restores;
      this.started = new WeakSet();
      this.uploads = this.uploads.filter(({ type }) => type === 'shader' || type === 'target');
    }
    const fresh = new Set<number>();
    assets.declared.forEach(([name, source], index) => {
      const settings = (source as Partial<TargetAsset>).target;
      const texture = settings && assets.valueOf<Texture>(index + 1);
      if (!texture) return;
      this.sendOnce(texture, { type: 'target', id: texture.id, name, settings });
      if (settings.float && !this.started.has(texture)) fresh.add(assets.code(source));
    });
    for (const code of fresh) this.restart(code);
  }

  restart(code: number): void {
    const { world } = this;
    const { start } = world.assets.declared[code - 1][1] as TargetAsset;
    const target = world.assets.valueOf<Texture>(code);
    if (!target) return;
    this.started.delete(target);
    const startCode = start ? shaderCode(world, start, ['pass']) : 0;
    if (startCode && !world.assets.valueOf(startCode)) return;
    this.started.add(target);
    this.uploads.push({ type: 'clear', target: target.id, tick: world.tick });
    this.step(code, startCode, 1);
  }

  step(targetCode: number, code: number, count: number): void {
    const target = this.world.assets.valueOf<Texture>(targetCode);
    const shader = target && this.started.has(target) && this.use(code);
    if (shader) this.uploads.push({ type: 'step', target: target.id, shader, count, tick: this.world.tick });
  }

  /** Also frees the shaders that are no longer loaded. */
  take(): EffectsUpload[] {
    const { assets } = this.world;
    const loaded = new Set(
      assets.declared.map(([, { kind }], index) => kind === 'shader' && assets.valueOf(index + 1)),
    );
    for (const [source, id] of this.shaderIds) {
      if (loaded.has(source)) continue;
      this.shaderIds.delete(source);
      this.ids.release(id);
    }
    return this.uploads.splice(0);
  }

  private sendOnce(loaded: object, upload: EffectsUpload): void {
    if (!this.sent.has(loaded)) this.uploads.push(upload);
    this.sent.add(loaded);
  }
}
