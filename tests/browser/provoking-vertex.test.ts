import { Camera, Circle, Line, Polygon, Rectangle, Sprite, Text, Transform } from 'tandem-engine';
import { Mesh, meshes } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { Shaded, effects, meshShader, quadShader } from 'tandem-engine/effects';
import { effectsRenderer } from 'tandem-engine/effects/page';
import { Emitter, particles } from 'tandem-engine/particles';
import { particleRenderer } from 'tandem-engine/particles/page';
import { expect, test } from 'vitest';
import { addCanvas, cycleContext, launch, look, painted } from '../support/stage';
import { glsl } from './effects/support';

const FIRST_VERTEX_CONVENTION_WEBGL = 0x8e4d;

/** A canvas whose context offers this in place of the extension. */
function canvasWith(extension) {
  const canvas = addCanvas(200, 100);
  const gl = canvas.getContext('webgl2', { antialias: false });
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (name === 'WEBGL_provoking_vertex' ? extension : getExtension(name));
  return { canvas, gl };
}

test('the first vertex is chosen where the browser offers that, and again after a lost context', async () => {
  const chosen = [];
  const { canvas } = canvasWith({
    FIRST_VERTEX_CONVENTION_WEBGL,
    provokingVertexWEBGL: (mode) => chosen.push(mode),
  });
  const app = await launch({}, { canvas });
  expect(chosen).toEqual([FIRST_VERTEX_CONVENTION_WEBGL]);
  await cycleContext(app);
  expect(chosen).toEqual([FIRST_VERTEX_CONVENTION_WEBGL, FIRST_VERTEX_CONVENTION_WEBGL]);
});

const ramp = (options) => painted(8, 8, (x, y) => [x * 30, y * 30, 200], options);
/** Its vertex stage changes, corner by corner, what the fragment stage reads as one value. */
const uneven = glsl(`
  void vertex(inout Vertex v) { v.values.x += v.uv.x; }
  void fragment(inout Fragment f) { f.color.rgb = vec3(f.values.x, f.uv); }`);
const assets = {
  small: ramp(),
  large: ramp({ mipmaps: true }),
  onQuads: quadShader(uneven),
  onMeshes: meshShader(uneven),
};
const PENTAGON = [
  [-40, -30],
  [40, -30],
  [50, 10],
  [0, 40],
  [-50, 10],
];
const cube = [Mesh({ color: 'orange' }), Transform({ scaleX: 40, scaleY: 40, scaleZ: 40 })];

/** Not every rasteriser has the extension, so this makes each triangle's first vertex its last by the indices. */
async function drawProvokedBy(vertex, parts) {
  const { canvas, gl } = canvasWith(null);
  const bufferData = gl.bufferData.bind(gl);
  let turned = false;
  gl.bufferData = (target, data, usage) => {
    const turns = vertex === 'first' && target === gl.ELEMENT_ARRAY_BUFFER;
    turned ||= turns;
    bufferData(target, turns ? data.map((_, i) => data[i % 3 === 2 ? i - 2 : i + 1]) : data, usage);
  };
  const setup = (world) => {
    world.spawn(Camera());
    world.spawn(Transform({ angle: 0.3 }), ...parts);
  };
  const app = await launch(
    { assets, setup, plugins: [meshes(), effects(), particles()] },
    { canvas, renderers: [meshRenderer, effectsRenderer, particleRenderer] },
  );
  await app.step(1);
  expect(turned).toBe(vertex === 'first');
  return look(app).data;
}

test.each([
  ['a plain sprite', [Sprite({ image: 'small', width: 60 })]],
  ['a tinted sprite with mipmaps', [Sprite({ image: 'large', width: 60, tint: 'yellow', flipX: true })]],
  ['a rectangle', [Rectangle({ width: 80, height: 50, radius: 9, color: 'red', outline: 4 })]],
  ['a circle', [Circle({ radius: 30, color: 'red' })]],
  ['a line', [Line({ toX: 60, width: 12 })]],
  ['a polygon', [Polygon({ points: PENTAGON, outline: 3, color: 'blue' })]],
  ['text', [Text({ text: 'Ag', size: 60, outline: 2, outlineColor: 'red' })]],
  ['particles', [Emitter({ rate: 30, prewarm: true, speed: 40, sizes: [20, 8], colors: ['red', 'blue'] })]],
  ['a shaded quad', [Sprite({ image: 'small', width: 60 }), Shaded({ shader: 'onQuads' })]],
  ['a mesh', cube],
  ['a shaded mesh', [...cube, Shaded({ shader: 'onMeshes' })]],
])('%s looks the same whichever vertex provokes', async (_, parts) => {
  const last = await drawProvokedBy('last', parts);
  const first = await drawProvokedBy('first', parts);
  expect(last.filter((byte, i) => i % 4 < 3 && byte > 50).length).toBeGreaterThan(400);
  expect(first.filter((byte, i) => Math.abs(byte - last[i]) > 2).length, 'differing bytes').toBe(0);
});
