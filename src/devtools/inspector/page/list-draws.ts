import type { App } from '../../../app/app';
import type { Span } from '../../../frame/frame';
import type { MeshSpan } from '../../../frame/features/meshes';
import { type QuadSpan, slotsFor } from '../../../frame/quads';
import { batchSpans, savesShading } from '../../../render/core/batcher';
import type { Pass } from '../../../render/core/renderer';
import { counted } from './parts';

export interface Draw {
  readonly what: string;
  /** Why it is not part of the draw before it. */
  readonly reason: string;
  readonly textures: readonly number[];
  readonly calls: number;
  /** For meshes, the first of them and the material that they have. */
  readonly mesh?: Pick<MeshSpan, 'entity' | 'material'>;
}

/** Draws the frame again, and notes what each renderer is given. */
export function listDraws(app: App): Draw[] {
  const { device } = app.session.parts.graphics;
  const draws: Draw[] = [];
  let listed = 0;
  let last: { pass: Pass; renderer: string } | undefined;
  const add = (draw: Draw): void => {
    if (draw.calls > 0) draws.push(draw);
    listed += Math.max(draw.calls, 0);
  };
  const addRest = (what: string, textures: number[] = []): void =>
    add({ what, reason: 'each has a shader of its own', textures, calls: device.drawCalls - listed });

  for (const [name, renderer] of device.renderers) {
    const { draw } = renderer;
    renderer.draw = (spans, pass) => {
      addRest('post effects');
      draw.call(renderer, spans, pass);
      let opening = `the draw before it is of ${last?.renderer}`;
      if (!last) opening = 'the first of the frame';
      else if (last.pass.camera !== pass.camera) opening = 'another camera';
      else if (last.pass.space !== pass.space)
        opening = `from ${last.pass.space} space to ${pass.space} space`;
      else if (last.renderer === name) opening = 'post effects come between';
      if (device.drawCalls > listed) last = { pass, renderer: name };
      if (name === 'quads') describeQuads(spans, device.textureSlots, opening).forEach(add);
      if (name === 'meshes') describeMeshes(spans, opening).forEach(add);
      addRest(name === 'meshes' ? 'the sky' : name, texturesOf(spans));
    };
  }
  try {
    app.redraw();
  } finally {
    for (const renderer of device.renderers.values()) Reflect.deleteProperty(renderer, 'draw');
  }
  addRest('post effects');
  return draws;
}

/** Of renderers that have one texture a span, such as that of particles. */
function texturesOf(spans: readonly Span[]): number[] {
  return [...new Set(spans.flatMap((span) => ('texture' in span && Number(span.texture)) || []))];
}

function describeQuads(spans: readonly Span[], slots: number, opening: string): Draw[] {
  const reasonAfter = (before: QuadSpan | undefined, batch: QuadSpan): string => {
    if (!before) return opening;
    if (before.shader !== batch.shader) return 'another shader';
    if (before.multiply !== batch.multiply) return 'multiply blending needs another blend function';
    if (before.segments[0] !== batch.segments[0] || before.first + before.count !== batch.first)
      return 'its records are in the next buffer';
    if (savesShading(before, batch)) return 'plain sprites have a cheaper shader of their own';
    return `its textures do not fit the ${counted(slotsFor(batch.shader, slots), 'slot')}`;
  };
  return batchSpans(spans as QuadSpan[], slots).map((batch, i, batches) => ({
    what: counted(batch.count / (batch.shader ? 2 : 1), 'quad'),
    reason: reasonAfter(batches[i - 1], batch),
    textures: [...batch.textures, ...batch.packable],
    calls: 1,
  }));
}

function describeMeshes(spans: readonly Span[], opening: string): Draw[] {
  const reasonAfter = (before: MeshSpan | undefined, span: MeshSpan): string => {
    if (!before) return opening;
    if (before.stage !== span.stage) return `from the ${before.stage} stage to the ${span.stage} one`;
    if (before.shadowView !== span.shadowView) return 'another shadow map';
    if (before.geometry !== span.geometry) return 'another geometry';
    if (before.shader !== span.shader) return 'another shader';
    if (before.material !== span.material) return 'another material';
    if (before.mirrored !== span.mirrored) return 'a mirrored mesh winds the other way';
    if (span.backFirst) return 'a translucent, two-sided mesh is drawn back, then front';
    return before.segment === span.segment
      ? 'blended things are drawn back to front'
      : 'its records are in the next buffer';
  };
  // Shadow maps are drawn before anything that looks them up.
  const rank = (span: MeshSpan): number => (span.stage === 'shadow' ? span.shadowView : spans.length);
  const meshes = (spans.filter((span) => 'geometry' in span) as MeshSpan[]).sort((a, b) => rank(a) - rank(b));
  return meshes.map((span, i) => ({
    what: `${counted(span.count, 'mesh', 'meshes')}, ${span.stage}`,
    reason: reasonAfter(meshes[i - 1], span),
    textures: [],
    mesh: span,
    calls: span.backFirst ? 2 : 1,
  }));
}
