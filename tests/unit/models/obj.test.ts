import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { findNode, modelMeshes } from 'tandem-engine/3d';
import { describe, expect, it } from 'vitest';
import { utf8 } from '../../support/model-files';
import { corners, expectNear, png, read, spawned } from './support';

const SQUARE = 'v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\nvt 0 0\nvt 1 0.25\nvn 0 0 2\n';
const FACE = 'f 1/1/1 2/2/1 3/2/1 4/1/1\n';
const geometryOf = async (text) => (await read(text)).parts[0].geometry;

/** Each triangle's normal, as long as its area. */
function areas(geometry) {
  const points = corners(geometry);
  return Array.from({ length: points.length / 3 }, (_, i) => {
    const [a, b, c] = points.slice(i * 3);
    return vec3.scale([], vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a)), 0.5);
  });
}

describe('faces', () => {
  it('cuts a concave face into triangles that sum to its area, and face as it does', async () => {
    const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 24 });
    await fc.assert(
      fc.asyncProperty(radii, fc.nat(2), fc.boolean(), async (star, axis, clockwise) => {
        const step = ((clockwise ? -2 : 2) * Math.PI) / star.length;
        const area = star.reduce((sum, r, i) => sum + (r * star.at(i - 1) * Math.sin(step)) / 2, 0);
        const lines = star.map((r, i) => {
          const point = [7, r * Math.cos(i * step), r * Math.sin(i * step)];
          return `v ${[0, 1, 2].map((k) => point.at(k - axis)).join(' ')}`;
        });
        const found = areas(
          await geometryOf(`${lines.join('\n')}\nf ${star.map((_, i) => i + 1).join(' ')}`),
        );
        expect(found.reduce((sum, normal) => sum + vec3.length(normal), 0)).toBeCloseTo(Math.abs(area), 3);
        expect(found.reduce((sum, normal) => sum + normal[axis], 0)).toBeCloseTo(area, 3);
      }),
    );
  });

  it('gives the same mesh for negative indices as for positive ones', async () => {
    const more = 'v 5 5 5\nvt 1 1\nvn 1 -1 0\n';
    const positive = await geometryOf(`${SQUARE}${FACE}${more}f 5/3/2 4/1/2 2/2/2`);
    expect(
      await geometryOf(`${SQUARE}f -4/-2/-1 -3/-1/-1 -2/-1/-1 -1/-2/-1\n${more}f -1/-1/-1 -2/-3/-1 -4/-2/-1`),
    ).toEqual(positive);
    expectNear(corners(positive).slice(0, 6), [0, 0, 0, 1.5, 0, 0, 1.5, 1, 0, 0, 0, 0, 1.5, 1, 0, 0, 1, 0]);
    expectNear(corners(positive, 'uvs').slice(0, 2), [0, 1, 1, 0.75]);
    expectNear(corners(positive, 'normals')[0], [0, 0, 1]);
  });

  const clean = SQUARE + FACE;
  it.each([
    ['CRLF and a BOM', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['CR', clean.replaceAll('\n', '\r')],
    ['tabs and spaces', clean.replaceAll(' ', ' \t').replaceAll('\n', ' \n\n  ')],
    ['capitals', clean.toUpperCase()],
    ['comments', `# from C:\\models\\\n${clean.replaceAll('\n', ' # note\n')}`],
    ['continued lines', clean.replaceAll(' ', ' \\\n')],
    ['decimal commas', clean.replaceAll('.', ',')],
    ['exponents and weights', clean.replace('v 1.5 0 0', 'v +.15E+001 0. -0e0 1').replace('-0e0', '0e0')],
    ['faces first', FACE + SQUARE],
    ['a bad vertex that nothing uses', `${clean}v -1.#IND nan 0`],
  ])('reads a file with %s as the clean one', async (_, text) => {
    expect(await geometryOf(text)).toEqual(await geometryOf(clean));
  });

  it('smooths within a group, across materials, and nowhere else', async () => {
    const roof = (between) => `v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\ns 1\nf 1 2 3\n${between}\nf 2 1 4`;
    const ridge = async (between) => corners(await geometryOf(roof(between)), 'normals')[0];
    expectNear(await ridge('usemtl other'), [0, 1, 0]);
    for (const between of ['s 2', 's off']) expectNear(await ridge(between), [Math.SQRT1_2, Math.SQRT1_2, 0]);
  });

  it('winds a face as its normals say, and computes normals that are missing', async () => {
    expect(areas(await geometryOf(`${SQUARE}f 3//1 2//1 1//1`))[0][2]).toBeGreaterThan(0);
    const { parts, warnings } = await read(`${SQUARE}f 1//1 2//7 3//1`);
    expectNear(parts[0].geometry.normals, [0, 0, 1, 0, 0, 1, 0, 0, 1]);
    expect(warnings[0]).toContain('normals that are missing');
  });

  it('reads lines, points, clouds and vertex colours', async () => {
    const { parts } = await read(`${SQUARE}l 1 2 3\np 4 1`);
    expect(parts.map(({ geometry }) => [geometry.mode, geometry.indices.length])).toEqual([
      ['lines', 4],
      ['points', 2],
    ]);
    for (const color of ['1 0.2 0', '255 51 0']) {
      const cloud = await geometryOf(`v 0 0 0\nv 1 0 0 ${color}`);
      expect(cloud.mode).toBe('points');
      expectNear(cloud.colors, [1, 1, 1, 1, 1, 0.0331, 0, 1]);
    }
  });

  it('makes nodes of objects and groups', async () => {
    const { world, root } = await spawned(
      utf8(`${SQUARE}o Red car\ng door\n${FACE}g roof\n${FACE}g door\n${FACE}`),
    );
    expect(world.parent(findNode(world, root, 'door'))).toBe(findNode(world, root, 'Red car'));
    expect(modelMeshes(world, root)).toHaveLength(2);
  });

  it.each([
    ['line 8 uses vertex 5, but the file has 4', `${SQUARE}f 1 2 5`],
    ['line 8 has the corner "0"', `${SQUARE}f 0 1 2`],
    ['line 8 has the corner "-5"', `${SQUARE}f -5 1 2`],
    ['line 8 has the vertex "1 2 -1.#IND"', `${SQUARE}v 1 2 -1.#IND\nf 1 2 5`],
    ['limit of 10000 corners in one face', `${SQUARE}f${' 1'.repeat(10_001)}`],
    ['nothing to draw', 'v 0 0 0\nv 1 2 3\nv 2 4 6\nf 1 2 3'],
    ['only free-form curves', `${SQUARE}cstype bezier\ncurv 0 1 1 2 3 4`],
    ['no faces, lines or points', 'solid cube\nfacet normal 0 0 1\n'],
  ])('says: %s', async (message, text) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

describe('materials', () => {
  const using = (library, name = 'm') => `mtllib ${library}\n${SQUARE}usemtl ${name}\n${FACE}`;
  const material = async (text, files) =>
    (await read(using('a.mtl'), { 'a.mtl': text, ...files })).parts[0].material;

  it.each([
    [
      'Kd 1 0.5 0\nKs 1\nNs 80',
      { shading: 'phong', color: [1, expect.closeTo(0.214, 3), 0], specular: [1, 1, 1], shininess: 80 },
    ],
    ['Ks 1 1 1\nillum 1', { specular: [0, 0, 0] }],
    ['d 0.75\nTr 0.5', { opacity: 0.75, alphaMode: 'blend' }],
    ['Tr 0.25', { opacity: 0.75 }],
    ['Tr 1', { opacity: 1, alphaMode: 'opaque' }],
    ['Pr 0.25\nPm 1', { shading: 'pbr', roughness: 0.25, metallic: 1 }],
    ['Kd 0 0 0\nmap_Kd t.png\nmap_d t.png', { color: [1, 1, 1], alphaMode: 'mask' }],
    ['map_Kd -s 2 3 1 t.png -o 0.5', { maps: { color: { transform: [2, 0, 0.5, 0, 3, -2] } } }],
    ['norm -bm 2 t.png', { normalScale: 2, maps: { normal: { texture: 1 } } }],
  ])('reads %j', async (text, expected) => {
    expect(await material(`newmtl m\n${text}`, { 't.png': png })).toMatchObject(expected);
  });

  it("takes Blender's colours as linear, and its bump map as a normal map", async () => {
    const found = await material("# Blender 4.1.0 MTL File: 'a'\nnewmtl m\nKd 0.5 0.5 0.5\nmap_Bump t.png", {
      't.png': png,
    });
    expect(found).toMatchObject({ color: [0.5, 0.5, 0.5], maps: { normal: { texture: 1 } } });
  });

  it.each([
    'my map.png',
    '"my map.png"',
    '.\\\\my map.png',
    'C:\\Users\\me\\my map.png',
    '/home/me/my map.png',
    '-clamp off gone/my map.png # wood',
  ])('finds the texture %s beside its library', async (written) => {
    const files = { 'lib/a b.mtl': `newmtl Material #25\nmap_Kd ${written}`, 'lib/my map.png': png };
    const { textures } = await read(using('gone.mtl lib\\a b.mtl', 'material #25 '), files);
    expect(textures).toMatchObject([{ content: 'surface', wrap: 'repeat' }]);
  });

  it('does not mistake one numbered material for another', async () => {
    const { warnings } = await read(using('a.mtl', 'Material #2'), {
      'a.mtl': 'newmtl Material #1\nKd 1 0 0',
    });
    expect(warnings).toEqual([expect.stringContaining('No material library defines "Material #2"')]);
  });

  it('names a missing library or texture, or does without if allowed', async () => {
    await expect(read(using('a.mtl'))).rejects.toThrow('it needs a.mtl');
    await expect(material('newmtl m\nmap_Kd t.png')).rejects.toThrow('it needs t.png');
    await expect(material('newmtl m\nKd red')).rejects.toThrow('line 2 of a.mtl has "red"');
    expect((await read(using('a.mtl'), {}, { allowMissing: true })).warnings).toEqual([
      'It needs a.mtl, which is not there.',
    ]);
  });
});
