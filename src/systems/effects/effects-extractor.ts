import type { Texture } from '../../assets/source';
import type { ShaderAsset } from '../../assets/shader';
import type { TargetAsset } from '../../assets/target';
import type { Columns } from '../../ecs/schema';
import { usageError } from '../../errors';
import type { CameraEffects } from '../../frame/features/effects';
import type { Picture } from '../../frame/frame';
import type { ShaderUse } from '../../frame/shader-use';
import type { ActiveCamera } from '../core/camera/camera';
import type {
  Drawable,
  Drawer,
  Extractor,
  ExtractorType,
  RenderScene,
  Shading,
} from '../core/extraction/scene';
import { type QuadWriter, quadExtractor } from '../core/quads/quad-writer';
import { PostEffects, Shaded, shaderCode } from './components';
import { GpuQueue, queueSlot } from './gpu-queue';

/** Tells the other extractors about shaders, and sends the page its shaders, targets and steps. */
class EffectsExtractor implements Extractor, Shading {
  private readonly queue: GpuQueue;
  private readonly quads: QuadWriter;
  private readonly shaded: Columns<NonNullable<typeof Shaded.schema>>;
  /** This frame's, by the asset's code. Spans that share one can share a draw. */
  private readonly uses = new Map<number, ShaderUse | undefined>();
  /** By entity: itself or its nearest ancestor with `Shaded`, or 0. */
  private readonly owners: Uint32Array;
  private picture: Picture | undefined;
  private tick = -1;
  private time = 0;
  private previousTime = 0;

  constructor(private readonly scene: RenderScene) {
    const { world } = scene;
    this.queue = world.local(queueSlot).queue = new GpuQueue(world, scene.ids);
    this.quads = scene.use(quadExtractor);
    this.shaded = world.columns(Shaded);
    this.owners = new Uint32Array(world.capacity + 1);
    scene.shading = this;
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
    this.findOwners();
    this.uses.clear();
    // Every shader goes to the page at once, so that a mistake shows at the start and not at its first use.
    world.assets.declared.forEach(([, { kind }], index) => {
      if (kind === 'shader') this.uses.set(index + 1, this.queue.use(index + 1, this.previousTime));
    });
  }

  endFrame(): void {
    for (const data of this.queue.take()) this.scene.picture.uploads.push({ renderer: 'effects', data });
  }

  shaderCode(entity: number, kind: 'mesh' | 'quad'): number {
    // Another extractor's frame may begin before this one's.
    this.beginFrame();
    const owner = this.owners[entity];
    const code = this.shaded.shader[owner];
    if (!code) return 0;
    const [name, source] = this.scene.world.assets.declared[code - 1];
    const { draws } = source as ShaderAsset;
    if (draws === kind) return code;
    // A model's shader is not meant for the label above it.
    if (owner !== entity) return 0;
    throw usageError(
      `Entity ${entity} has ${kind === 'mesh' ? 'a mesh' : 'a sprite, shape or text'}, but "${name}" is a ${draws} shader. ` +
        `Use a ${kind}Shader(), or move one of them to a child entity.`,
    );
  }

  shader(code: number): ShaderUse | undefined {
    return this.uses.get(code);
  }

  writeValues(entity: number, floats: Float32Array, at: number, words: readonly number[]): void {
    const { x, y, z, w } = this.shaded;
    const owner = this.owners[entity];
    floats[at + words[0]] = x[owner];
    floats[at + words[1]] = y[owner];
    floats[at + words[2]] = z[owner];
    floats[at + words[3]] = w[owner];
  }

  /** Cuts runs where the shader changes, so that drawers need not know about shaders. */
  wrapDrawer(draw: Drawer, { rank }: Drawable): Drawer {
    if (rank < 0 || !this.scene.world.table(Shaded).count) return draw;
    const { owners } = this;
    const codeOf = (entity: number): number => owners[entity] && this.shaderCode(entity, 'quad');
    return (entities, from, to) => {
      for (let start = from, end = from; start < to; start = end) {
        const code = codeOf(entities[start]);
        while (end < to && codeOf(entities[end]) === code) end++;
        const use = this.shader(code);
        if (code && !use) continue;
        this.quads.useShader(use);
        draw(entities, start, end);
      }
      this.quads.useShader(undefined);
    };
  }

  describeCamera(camera: ActiveCamera): void {
    const effects = this.effectsOf(camera);
    if (effects) Object.assign(this.scene.camera, { effects, drawnBy: 'effects' });
  }

  private effectsOf({ entity, values }: ActiveCamera): CameraEffects | undefined {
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

  private findOwners(): void {
    const { owners } = this;
    const { world, graph } = this.scene;
    const { entities, hierarchy } = world;
    const { descendants } = graph;
    const shaded = world.query(Shaded);
    owners.fill(0, 0, entities.highest + 1);
    for (let i = 0; i < shaded.length; i++) owners[shaded[i]] = shaded[i];
    for (let i = 0; i < descendants.length; i++)
      owners[descendants[i]] ||= owners[hierarchy.parent[descendants[i]]];
  }
}

export const effectsExtractor: ExtractorType = {
  renderer: 'effects',
  create: (scene) => new EffectsExtractor(scene),
};
