import type { Texture } from '../../assets/source';
import type { ShaderAsset } from '../../assets/shader';
import type { TargetAsset } from '../../assets/target';
import type { Columns } from '../../ecs/schema';
import { usageError } from '../../errors';
import type { CameraEffects, ShaderUse } from '../../frame/effects';
import type { Picture } from '../../frame/frame';
import type { ActiveCamera } from '../camera/camera';
import type { Drawer, Extractor, ExtractorType, Scene, SceneEffects } from '../extraction/scene';
import { type QuadWriter, quadExtractor } from '../quads/quad-writer';
import { PostEffects, Shaded, shaderCode } from './components';
import { GpuQueue, queueSlot } from './gpu-queue';

/** Tells the other extractors about shaders, and sends the page its shaders, targets and steps. */
class EffectsExtractor implements Extractor, SceneEffects {
  private readonly queue: GpuQueue;
  private readonly quads: QuadWriter;
  private readonly shaded: Columns<NonNullable<typeof Shaded.schema>>;
  /** This frame's, by the asset's code. Spans that share one can share a draw. */
  private readonly uses = new Map<number, ShaderUse | undefined>();
  private picture: Picture | undefined;
  private tick = -1;
  private time = 0;
  private previousTime = 0;

  constructor(private readonly scene: Scene) {
    const { world } = scene;
    this.queue = world.local(queueSlot).queue = new GpuQueue(world, scene.ids);
    this.quads = scene.use(quadExtractor);
    this.shaded = world.columns(Shaded);
    scene.effects = this;
  }

  beginFrame(): void {
    const { world, tick, previousTick, picture } = this.scene;
    if (picture === this.picture) return;
    this.picture = picture;
    if (previousTick === tick) this.previousTime = world.time;
    else if (tick !== this.tick) this.previousTime = this.time;
    this.tick = tick;
    this.time = world.time;
    this.queue.prepareTargets();
    this.uses.clear();
    // Every shader goes to the page at once, so that a mistake shows at the start and not at its first use.
    world.assets.declared.forEach(([, { kind }], index) => {
      if (kind === 'shader') this.uses.set(index + 1, this.queue.use(index + 1, this.previousTime));
    });
  }

  endFrame(): void {
    for (const data of this.queue.take()) this.scene.picture.uploads.push({ renderer: 'effects', data });
  }

  resend(): void {
    this.queue.startOver();
  }

  shaderCode(entity: number): number {
    return this.shaded.shader[entity];
  }

  shaderOf(entity: number, kind: 'mesh' | 'quad'): ShaderUse | undefined {
    // Another extractor's frame may begin before this one's.
    this.beginFrame();
    const code = this.shaded.shader[entity];
    const [name, source] = this.scene.world.assets.declared[code - 1];
    const { draws } = source as ShaderAsset;
    if (draws === kind) return this.uses.get(code);
    throw usageError(
      `Entity ${entity} has ${kind === 'mesh' ? 'a mesh' : 'a sprite, shape or text'}, but "${name}" is a ${draws} shader. ` +
        `Use a ${kind}Shader(), or move one of them to a child entity.`,
    );
  }

  writeValues(entity: number, floats: Float32Array, at: number, words: readonly number[]): void {
    const { x, y, z, w } = this.shaded;
    floats[at + words[0]] = x[entity];
    floats[at + words[1]] = y[entity];
    floats[at + words[2]] = z[entity];
    floats[at + words[3]] = w[entity];
  }

  /** Cuts runs where the shader changes, so that drawers need not know about shaders. */
  withShaders(draw: Drawer): Drawer {
    if (!this.scene.world.storage.component(Shaded).count) return draw;
    const { shader } = this.shaded;
    return (entities, from, to) => {
      for (let start = from, end = from; start < to; start = end) {
        const code = shader[entities[start]];
        while (end < to && shader[entities[end]] === code) end++;
        const use = code ? this.shaderOf(entities[start], 'quad') : undefined;
        if (code && !use) continue;
        this.quads.useShader(use);
        draw(entities, start, end);
      }
      this.quads.useShader(undefined);
    };
  }

  describeCamera({ entity, values }: ActiveCamera): CameraEffects | undefined {
    const { world, tick } = this.scene;
    const names = entity && world.has(entity, PostEffects) ? world.columns(PostEffects).passes[entity] : [];
    const passes = names.flatMap((name) => this.uses.get(shaderCode(world, name, ['pass', 'bloom'])) ?? []);
    if (!values.target) return passes.length ? { target: 0, passes, tick } : undefined;
    const { target } = world.assets.declared[world.assets.code(values.target) - 1][1] as Partial<TargetAsset>;
    if (target && !target.float) return { target: world.assets.get<Texture>(values.target).id, passes, tick };
    throw usageError(
      `The Camera of entity ${entity} cannot draw to the image "${values.target}". Declare it with renderTarget().`,
    );
  }
}

export const effectsExtractor: ExtractorType = {
  renderer: 'effects',
  create: (scene) => new EffectsExtractor(scene),
};
