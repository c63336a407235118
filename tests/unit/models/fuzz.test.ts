import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dataUri, glb, gltfJson } from '../../support/model-files';
import { png, read } from './support';

/** A model of finite numbers, or an error that was written for people: a slip of ours would be a TypeError. */
async function expectResultOrReason(...args) {
  const outcome = await read(...args).catch((error) => error);
  if (outcome instanceof Error) {
    expect(outcome.name, outcome.stack).toMatch(/^(Tandem)?Error$/);
    expect(outcome.message).toMatch(/^(its?|line \d+|a|one of its) .*\.$/s);
    return;
  }
  for (const { geometry, material } of outcome.parts) {
    expect(geometry.indices.every((index) => index * 3 < geometry.positions.length)).toBe(true);
    expect([...geometry.positions, ...material.color, material.opacity].every(Number.isFinite)).toBe(true);
  }
  expect(outcome.nodes.every(({ parent }, index) => parent < index)).toBe(true);
}

const word = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: -3, max: 4 }).map(String) },
  fc.constantFrom(
    ...'1/1 2//1 3/1/1 -1/-1/-1 // 1/2/3/4 1e38 1e39 1e-45 0,5 nan # \\ -s -bm m a.mtl t.png __proto__'.split(
      ' ',
    ),
  ),
  fc.string({ maxLength: 3 }),
);
const lines = (keywords) =>
  fc
    .array(fc.tuple(fc.constantFrom(...keywords.split(' ')), fc.array(word, { maxLength: 7 })), {
      maxLength: 8,
    })
    .map((all) => all.map(([keyword, words]) => [keyword, ...words].join(' ')).join('\n'));

it('any OBJ and MTL text gives a model or a reason', async () => {
  const start = 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 1\nv 0 1 0\nf 1 2 3\n';
  await fc.assert(
    fc.asyncProperty(
      lines('v v vt vn f f l p s o g usemtl mtllib'),
      lines('Kd Ke Ns d Tr Pr map_Kd bump newmtl'),
      (obj, mtl) => expectResultOrReason(start + obj, { 'a.mtl': `newmtl m\n${mtl}`, 't.png': png }),
    ),
    { numRuns: 1000 },
  );
});

it('very long lines and crowded vertices are read', async () => {
  const long = 300_000;
  const fan = Array.from({ length: 20_000 }, (_, i) => `vn 0 ${i} 1\nf 1//-1 2//-1 3//-1`).join('\n');
  const obj = `mtllib a.mtl${' '.repeat(long)}b\nusemtl m${' '.repeat(long)}#\nv 0 0 0\nv 1 0 0\nv 0 1 0\n${'\\\n'.repeat(long)}${fan}`;
  const mtl = `newmtl m\nmap_Kd -s${' '.repeat(long)}x${' -o 1'.repeat(long / 5)} ${'.abc '.repeat(long / 5)}`;
  const { parts } = await read(obj, { 'a.mtl': mtl }, { allowMissing: true });
  expect(parts[0].geometry.indices).toHaveLength(60_000);
});

const rich = gltfJson(({ square, list }) => {
  const skinning = { JOINTS_0: list(4, new Uint8Array(16)), WEIGHTS_0: list(4, new Array(16).fill(0.25)) };
  return {
    meshes: [{ primitives: [{ ...square(1, skinning), material: 0, mode: 4 }] }],
    materials: [
      {
        pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 1], baseColorTexture: { index: 0, texCoord: 0 } },
      },
    ],
    textures: [{ source: 0 }],
    images: [{ uri: dataUri(png) }],
    nodes: [{ mesh: 0, skin: 0, children: [1] }, { scale: [1, 1, 1] }],
    skins: [{ joints: [1] }],
    scenes: [{ nodes: [0] }],
    animations: [
      {
        samplers: [{ input: list(1, [0]), output: list(3, [0, 0, 0]) }],
        channels: [{ sampler: 0, target: { node: 1, path: 'scale' } }],
      },
    ],
  };
});

const fieldsOf = (owner) =>
  Object.entries(owner).flatMap(([key, value]) => [
    [owner, key],
    ...(typeof value === 'object' ? fieldsOf(value) : []),
  ]);

it('a glTF file with any field changed gives a model or a reason', async () => {
  const values = fc.constantFrom(undefined, null, -1, 0, 1, 2, 0.5, 1e12, 'VEC4', 'x', true, [], {}, [0, 0]);
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat(9999)), values, (pick, value) => {
      const json = structuredClone(rich);
      const fields = fieldsOf(json);
      const [owner, key] = fields[pick % fields.length];
      owner[key] = value;
      return expectResultOrReason(JSON.stringify(json));
    }),
    { numRuns: 600 },
  );
});

it('a GLB file with any byte changed gives a model or a reason', async () => {
  const file = glb(rich);
  await fc.assert(
    fc.asyncProperty(fc.nat(file.length - 1), fc.nat(255), (at, byte) =>
      expectResultOrReason(file.with(at, byte)),
    ),
    { numRuns: 300 },
  );
});
