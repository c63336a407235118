import { TandemError, describe, unknownName, usageError } from '../../errors';
import { type Rect, fitLens } from '../../frame/camera';
import type { EffectsUpload, ShaderSource, TargetCommand } from '../../frame/features/effects';
import type { CameraView } from '../../frame/frame';
import type { Viewport } from '../../frame/input';
import type { ShaderUse } from '../../frame/shader-use';
import { type Destination, bindDestination, clearCamera, drawCamera, drawSpans } from '../core/camera-pass';
import type { Program } from '../core/program';
import type { RenderDevice, UserShaders, ProgramVariant, Renderer, RendererType } from '../core/renderer';
import { Passes, passVariant } from './passes';
import { ReadBack, type TargetContents, contextLost } from './read-back';
import { drawWithLight, toneCurveOf } from './scene-light';
import { ScratchSurfaces } from '../surfaces/surface';
import { Target } from './target';
import { TargetBackup } from './target-backup';
import { UserPrograms } from './user-programs';

/** What browsers give a canvas with `antialias`. */
const CANVAS_SAMPLES = 4;

/** The latest renderer on each canvas. */
const byCanvas = new WeakMap<object, EffectsRenderer>();

class EffectsRenderer implements Renderer, UserShaders {
  private readonly programs: UserPrograms;
  private readonly scratch: ScratchSurfaces;
  private readonly passes: Passes;
  private readonly readBack: ReadBack;
  /** Outlives a lost context. It reads by itself, so that its copies do not count among the user's. */
  private backup: TargetBackup;
  private readonly backupReader: ReadBack;
  private readonly targets = new Map<number, Target>();
  /** The targets that a camera has drawn to in this frame. */
  private readonly begun = new Set<Target>();
  private readonly samples: number;
  /** From an upload. It waits for the frame's end, so that the uploads after it are not lost. */
  private failure: unknown;
  private destroyed = false;

  constructor(private readonly device: RenderDevice) {
    const { gl } = device;
    this.programs = new UserPrograms(device);
    this.scratch = new ScratchSurfaces(device);
    this.passes = new Passes(device, this.programs, this.scratch);
    this.readBack = new ReadBack(gl);
    this.backupReader = new ReadBack(gl);
    this.samples = gl.getContextAttributes()?.antialias ? CANVAS_SAMPLES : 0;
    device.shading = this;
    const last = byCanvas.get(gl.canvas);
    last?.endReads(contextLost());
    this.backup = last?.backup ?? new TargetBackup();
    byCanvas.set(gl.canvas, this);
  }

  /** It has no spans of its own. */
  draw(): void {}

  upload(data: unknown): void {
    this.apply(data as EffectsUpload);
    this.backup.note(data as EffectsUpload);
  }

  restore(): void {
    this.backup.restore((upload) => this.apply(upload), this.targets);
  }

  useProgram(shader: ShaderUse, variant: ProgramVariant, blend: number): Program | undefined {
    return this.programs.use(shader, variant, blend);
  }

  drawCamera(camera: CameraView, canvas: Viewport, blend: number): void {
    const { target: id, passes, tick } = camera.effects!;
    const target = this.targets.get(id);
    // Its upload has failed, which the frame's end reports.
    if (id && !target) return;
    const viewport = target ? { ...target.settings, pixelRatio: 1 } : canvas;
    const destination = {
      framebuffer: target?.back.framebuffer ?? null,
      fit: fitLens(camera.lens, viewport),
      pixelRatio: viewport.pixelRatio,
    };
    if (target && !this.begun.has(target)) target.back.clear();
    if (passes.length) this.drawWithPasses(camera, destination, blend);
    else drawCamera(this.device, camera, destination, blend);
    if (!target) return;
    this.begun.add(target);
    target.tick = tick;
    target.present();
  }

  endFrame(): void {
    const { failure } = this;
    this.scratch.endFrame();
    this.backup.endFrame(this.targets, this.begun, this.backupReader);
    this.begun.clear();
    this.failure = undefined;
    if (failure) throw failure;
  }

  read(name: string, region: Partial<Rect>): Promise<TargetContents> {
    if (this.destroyed) throw gameDestroyed();
    const targets = [...this.targets.values()];
    const target = targets.find((other) => other.name === name);
    if (target) return this.readBack.read(target, region);
    if (!targets.length) {
      throw new TandemError(
        'graphics',
        `Cannot read ${describe(name)}, because the page has no target now. ` +
          "Add it to the game's assets and load it.",
      );
    }
    throw unknownName(
      'loaded target',
      name,
      targets.map((other) => other.name),
    );
  }

  release(id: number): void {
    this.programs.release(id);
    this.targets.get(id)?.destroy();
    this.targets.delete(id);
    this.backup.release(id);
  }

  destroy(): void {
    this.destroyed = true;
    this.endReads(gameDestroyed());
    this.backup = new TargetBackup();
    for (const part of [this.programs, this.scratch, this.passes, ...this.targets.values()]) part.destroy();
  }

  private endReads(obstacle: TandemError): void {
    this.readBack.end(obstacle);
    this.backupReader.end(obstacle);
  }

  private apply(upload: EffectsUpload): void {
    try {
      if (upload.type === 'shader') {
        const { id, name, source } = upload;
        this.programs.add(id, name, source);
        const variant = this.firstVariant(source);
        if (variant) this.programs.build(id, variant);
      } else if (upload.type === 'target') {
        const { id, name, settings } = upload;
        this.targets.get(id)?.destroy();
        this.targets.delete(id);
        this.targets.set(id, new Target(this.device, id, name, settings, this.samples));
      } else this.runCommand(upload);
    } catch (error) {
      this.failure ??= error;
    }
  }

  private firstVariant(source: ShaderSource): ProgramVariant | undefined {
    const { kind } = source;
    if (kind === 'quad' || kind === 'mesh')
      return this.device.renderers.get(kind === 'quad' ? 'quads' : 'meshes')?.plainVariant;
    return kind === 'pass' ? passVariant(source) : undefined;
  }

  private runCommand(command: TargetCommand): void {
    const target = this.targets.get(command.target);
    if (!target) return;
    target.tick = command.tick;
    if (command.type === 'clear') return target.front.clear();
    for (let step = 0; step < command.count; step++) {
      // Where the shader discards, the texel must keep its value, and not get the one from the step before.
      if (command.shader.discards) target.front.copyTo(target.back);
      this.passes.run(command.shader, target.front, 1, false, () => target.back.bind());
      target.present();
    }
  }

  private drawWithPasses(camera: CameraView, destination: Destination, blend: number): void {
    const { device, scratch } = this;
    const { gl } = device;
    const { passes } = camera.effects!;
    const picture = { ...destination.fit.picture, x: 0, y: 0 };
    // Light is kept only as far as the last pass that reads it.
    const lastReader = passes.findLastIndex((pass) => this.passes.readsLight(pass));
    const curve =
      lastReader >= 0 && gl.getExtension('EXT_color_buffer_float') ? toneCurveOf(camera) : undefined;
    const light = curve !== undefined;
    const scene = scratch.get('scene', picture, {
      depth: device.spatial,
      samples: this.samplesFor(camera),
      light,
    });
    const offScreen = {
      ...destination,
      framebuffer: scene.framebuffer,
      fit: { ...destination.fit, area: picture, picture },
    };
    scene.clear();
    if (light) drawWithLight(device, camera, scene, offScreen, blend);
    else {
      clearCamera(device, camera, offScreen);
      drawSpans(device, camera, camera.spans.slice(0, camera.worldSpans), offScreen, blend);
    }
    scene.resolve();

    // A camera with a clear colour replaces what lies under it, and any other is laid over that.
    const isOverlay = camera.clearColor >>> 24 === 0;
    const aimAtDestination = (): void => {
      bindDestination(gl, destination);
      if (isOverlay) gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    };
    clearCamera(device, camera, destination);
    let source = scene;
    passes.forEach((pass, i) => {
      const next =
        i < passes.length - 1
          ? scratch.get(`pass ${i % 2}`, picture, { light: light && i < lastReader })
          : undefined;
      if (pass.discards) next?.clear();
      this.passes.post(
        pass,
        { texture: source.texture, light: source.light, curve },
        blend,
        next ? () => next.bind() : aimAtDestination,
      );
      source = next ?? source;
    });
    drawSpans(device, camera, camera.spans.slice(camera.worldSpans), destination, blend);
  }

  private samplesFor({ effects }: CameraView): number {
    return this.targets.get(effects!.target)?.settings.samples ?? this.samples;
  }
}

function gameDestroyed(): TandemError {
  return new TandemError('destroyed', 'The game was destroyed, so its targets cannot be read.');
}

/** The page's half of the `effects()` plugin: `start({ renderers: [effectsRenderer] })`. */
export const effectsRenderer: RendererType = {
  name: 'effects',
  create: (device) => new EffectsRenderer(device),
};

/**
 * Copies a target, or a region of it in texels from its top left, without making the page wait. It gives
 * the contents at the moment of the call.
 */
export async function readTarget(
  app: { readonly canvas: object },
  target: string,
  region: Partial<Rect> = {},
): Promise<TargetContents> {
  const renderer = byCanvas.get(app?.canvas);
  if (renderer) return renderer.read(target, region);
  throw usageError(
    'readTarget() got no app with effects. Give what start({ renderers: [effectsRenderer] }) returned.',
  );
}
