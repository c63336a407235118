import { keepsPixels } from '../../frame/camera';
import type { Span } from '../../frame/frame';
import {
  HOLDS_ANYTHING,
  HOLDS_PLAIN_SPRITES,
  HOLDS_SPRITES,
  MAX_TEXTURE_SLOTS,
  QUADS_PER_SEGMENT,
  type QuadSpan,
  slotsFor,
} from '../../frame/quads';
import { LARGE_BATCH, batchSpans } from './batcher';
import { Program } from './program';
import { quadVariant, restyled } from './quad-shader';
import { beginQuads, blendQuads, isFlat, uploadQuadIndices } from './quad-state';
import type { RenderDevice, Pass, ProgramVariant, Renderer, RendererType } from './renderer';
import { TexturePack } from './texture-pack';
import { QUAD_PART_UNITS, bindTexture } from './units';

/** Bounds the index buffer at 3 MB; a longer batch is drawn in pieces. */
const MAX_QUADS_PER_DRAW = 1 << 17;
/** Each size is another shader to compile. */
const SLOT_STEPS = [1, 4, 8];
/** A choice among no more than these costs about as much as the pack does. */
const FEW_TEXTURES = 4;
/** Matches no record: those hold 16 bits. */
const NO_TEXTURE = 0xffffffff;

/** Draws indexed quads that fetch their own records, which software rasterisers do far faster than instances. */
class QuadRenderer implements Renderer {
  readonly plainVariant: ProgramVariant;
  private readonly programs = new Map<string, Program>();
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly indices: WebGLBuffer;
  /** Made when a draw first needs it. */
  private pack: TexturePack | undefined;
  private indexedQuads = 0;
  private readonly textureIds = new Uint32Array(MAX_TEXTURE_SLOTS);
  private readonly textureSizes = new Float32Array(MAX_TEXTURE_SLOTS * 3);

  constructor(private readonly device: RenderDevice) {
    // Some drivers report more units than a shader can really use.
    for (; ; device.textureSlots >>= 1) {
      try {
        this.useProgram(quadVariant(device.gl, device.textureSlots, HOLDS_ANYTHING));
        break;
      } catch (error) {
        if (device.textureSlots === 1) throw error;
      }
    }
    this.plainVariant = quadVariant(device.gl, 1, HOLDS_ANYTHING);
    this.vertexArray = device.gl.createVertexArray();
    this.indices = device.gl.createBuffer();
  }

  draw(spans: readonly Span[], pass: Pass): void {
    const { gl, textureSlots } = this.device;
    gl.bindVertexArray(this.vertexArray);
    beginQuads(this.device, pass);
    for (const batch of batchSpans(spans as QuadSpan[], textureSlots)) this.drawBatch(batch, pass);
  }

  destroy(): void {
    for (const program of this.programs.values()) program.destroy();
    this.pack?.destroy();
    this.device.gl.deleteVertexArray(this.vertexArray);
    this.device.gl.deleteBuffer(this.indices);
  }

  private drawBatch(batch: QuadSpan, pass: Pass): void {
    const { device } = this;
    const { gl } = device;
    const places = device.segments.get(batch.segments[0]);
    if (!places) return;
    const { shader } = batch;
    const { restyle } = pass;
    const room = slotsFor(shader, device.textureSlots);
    const least = restyle ? Math.max(batch.holds, HOLDS_SPRITES) : batch.holds;
    const needsOnlyPack = least === HOLDS_PLAIN_SPRITES && !batch.textures.length;
    const packed =
      batch.textures.length + batch.packable.length > room ||
      (needsOnlyPack && batch.count >= LARGE_BATCH && batch.packable.length > FEW_TEXTURES);
    const textures = packed ? batch.textures : [...batch.textures, ...batch.packable];
    if (packed) (this.pack ??= new TexturePack(device)).bind();
    // Choosing among samplers is slow on phones and in software, so a shader has little more than it needs.
    const enough = SLOT_STEPS.find((step) => step >= textures.length) ?? MAX_TEXTURE_SLOTS;
    const slots = Math.min(enough, room - Number(packed)) || 1;
    const holds = packed && !needsOnlyPack ? Math.max(least, HOLDS_SPRITES) : least;
    const variant = restyled(quadVariant(gl, slots, holds, packed), restyle);
    const program = shader
      ? device.shading!.useProgram(shader, variant, pass.blend)
      : this.useProgram(variant);
    if (!program) return;
    this.setPass(program, pass);
    if (packed) gl.uniform1f(program.uniform('uPackTexel'), 1 / this.pack!.side);
    if (!(packed && needsOnlyPack)) this.bindTextures(program, textures, slots, pass);
    for (let part = 0; part < (holds === HOLDS_PLAIN_SPRITES ? 2 : 3); part++) {
      // Plain sprites have no details, but a sampler must have a texture of its type.
      bindTexture(gl, QUAD_PART_UNITS[part], device.segments.get(batch.segments[part]) ?? places);
    }
    blendQuads(gl, batch.multiply);

    const stride = shader ? 2 : 1;
    const quads = batch.count / stride;
    this.reserveIndices(Math.min(quads, MAX_QUADS_PER_DRAW));
    for (let done = 0; done < quads; done += MAX_QUADS_PER_DRAW) {
      gl.uniform1i(program.uniform('uFirstRecord'), (batch.first % QUADS_PER_SEGMENT) + done * stride);
      gl.drawElements(gl.TRIANGLES, Math.min(quads - done, MAX_QUADS_PER_DRAW) * 6, gl.UNSIGNED_INT, 0);
      device.drawCalls++;
    }
  }

  private setPass(program: Program, pass: Pass): void {
    const { gl } = this.device;
    const { camera, fit, blend, viewProjection, origin } = pass;
    const flat = isFlat(pass);
    gl.uniformMatrix4fv(program.uniform('uViewProjection'), false, viewProjection);
    gl.uniform3fv(program.uniform('uOrigin'), origin);
    gl.uniform1f(program.uniform('uBlend'), blend);
    gl.uniform2f(program.uniform('uPictureSize'), fit.picture.width, fit.picture.height);
    gl.uniform1i(program.uniform('uSnapToPixels'), Number(flat && keepsPixels(camera.lens)));
    gl.uniform1i(program.uniform('uClampDepth'), Number(flat));
  }

  /** Gives each texture a slot, and the shader the table from ids to slots. */
  private bindTextures(program: Program, ids: readonly number[], slots: number, { restyle }: Pass): void {
    const { gl, textures } = this.device;
    this.textureIds.fill(NO_TEXTURE).set(ids.slice(0, slots));
    let replaced = 0;
    for (let slot = 0; slot < slots; slot++) {
      const replacement = restyle?.replace(ids[slot]);
      if (replacement) replaced |= 1 << slot;
      const { handle, width, height, maxLevel } = replacement ?? textures.get(ids[slot]);
      bindTexture(gl, slot, handle);
      this.textureSizes.set([width, height, maxLevel], slot * 3);
    }
    if (restyle) gl.uniform1i(program.uniform('uReplaced'), replaced);
    gl.uniform4uiv(program.uniform('uTextureIds'), this.textureIds);
    gl.uniform3fv(program.uniform('uTextureSizes'), this.textureSizes, 0, slots * 3);
  }

  private useProgram(variant: ProgramVariant): Program {
    const { gl } = this.device;
    const existing = this.programs.get(variant.key);
    const program = existing ?? new Program(gl, 'quad', ...variant.sources());
    gl.useProgram(program.handle);
    if (!existing) variant.prepare?.(program);
    this.programs.set(variant.key, program);
    return program;
  }

  private reserveIndices(quads: number): void {
    if (quads <= this.indexedQuads) return;
    const { gl } = this.device;
    this.indexedQuads = Math.min(Math.max(quads * 2, 1024), MAX_QUADS_PER_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    uploadQuadIndices(gl, new Uint32Array(this.indexedQuads * 6));
  }
}

export const quadRenderer: RendererType = { name: 'quads', create: (device) => new QuadRenderer(device) };
