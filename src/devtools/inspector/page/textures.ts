import type { GpuTexture } from '../../../render/core/textures';
import { type Context, type Panel, counted, make } from './parts';

/** Reading a texture back makes the page wait for the GPU, so each is read when it is unfolded. */
const UNFOLDED_TEXELS = 1 << 21;

/** The textures as the GPU holds them: the game's images, and the atlases that it fills with glyphs. */
export function texturesPanel({ app, call }: Context): Panel {
  const caption = make('p');
  const list = make('div', { className: 'textures' });
  let known: GpuTexture[] = [];
  const readAgain = make('button', { onclick: () => (known = []) }, 'Read again');
  return {
    element: make('section', {}, make('div', { className: 'bar' }, caption, readAgain), list),
    hide: () => (known = []),
    async update() {
      const names = await call('mediaNames');
      const { gl, textures } = app.session.parts.graphics.device;
      const present = [...textures['byId']].filter(([id]) => id);
      if (
        known.length &&
        present.length === known.length &&
        present.every(([, texture], i) => texture === known[i])
      )
        return;
      known = present.map(([, texture]) => texture);
      const bytes = known.reduce(
        (sum, { width, height, maxLevel }) => sum + width * height * (maxLevel ? 16 / 3 : 4),
        0,
      );
      caption.textContent = `${counted(known.length, 'texture')}, about ${(bytes / 1e6).toFixed(1)} MB`;
      let budget = UNFOLDED_TEXELS;
      const atlasesFirst = present.sort(([a], [b]) => +names.has(a) - +names.has(b));
      const entries = atlasesFirst.map(([id, texture]) => {
        const summary = make(
          'summary',
          {},
          `${names.get(id) ?? `atlas ${id}`} · ${texture.width}×${texture.height}`,
        );
        const details = make('details', { open: (budget -= texture.width * texture.height) >= 0 }, summary);
        details.ontoggle = () =>
          details.open && details.replaceChildren(summary, readBack(gl, texture, !names.has(id)));
        return details;
      });
      list.replaceChildren(...entries);
    },
  };
}

/** An atlas of glyphs holds distances in all four channels, so it is shown without its alpha. */
function readBack(
  gl: WebGL2RenderingContext,
  { handle, width, height, content }: GpuTexture,
  opaque: boolean,
): Node {
  if (!gl.isTexture(handle)) return make('p', {}, 'It has been released.');
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
  const type: unknown = gl.getFramebufferAttachmentParameter(
    gl.READ_FRAMEBUFFER,
    gl.COLOR_ATTACHMENT0,
    gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE,
  );
  const image = new ImageData(width, height);
  const { data } = image;
  if (type === gl.FLOAT) {
    const floats = new Float32Array(data.length);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, floats);
    data.set(floats.map((value) => value * 255));
  } else gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  gl.deleteFramebuffer(framebuffer);

  for (let i = 0; i < data.length; i += 4) {
    if (opaque || type === gl.FLOAT) data[i + 3] = 255;
    else if (content === 'color') for (let c = i; c < i + 3; c++) data[c] = (data[c] * 255) / data[i + 3];
  }
  const canvas = make('canvas', { width, height });
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}
