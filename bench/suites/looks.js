import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject } from '../../scripts/site-config.js';

const SAMPLES = process.env.TANDEM_SAMPLES;
const SKY = 'hdr/venice.exr';
const PAIRS = inProject('.cache/pairs');

const plain = (baseColorFactor, roughnessFactor, extensions) => ({
  pbrMetallicRoughness: { baseColorFactor, roughnessFactor, metallicFactor: 0 },
  extensions,
});

/** Khronos's sample models, some with another material for what the samples lack. */
const MODELS = [
  ...['Suzanne', 'Fox', 'MetalRoughSpheresNoTextures', 'NormalTangentMirrorTest'].map((name) => ({ name })),
  ...['EmissiveStrengthTest', 'AttenuationTest', 'ClearCoatTest', 'SpecularTest'].map((name) => ({ name })),
  {
    name: 'Suzanne',
    label: 'Suzanne in velvet',
    material: plain([0.2, 0.01, 0.05, 1], 0.9, {
      KHR_materials_sheen: { sheenColorFactor: [1, 0.5, 0.6], sheenRoughnessFactor: 0.5 },
    }),
  },
  {
    name: 'Suzanne',
    label: 'Suzanne with an ior of 2.4',
    material: plain([0.02, 0.05, 0.2, 1], 0.15, { KHR_materials_ior: { ior: 2.4 } }),
  },
  {
    name: 'Suzanne',
    label: 'Suzanne in frosted glass',
    material: plain([0.8, 1, 0.9, 1], 0.3, {
      KHR_materials_transmission: { transmissionFactor: 1 },
      KHR_materials_volume: { thicknessFactor: 0.5 },
    }),
  },
];

function serveSample(route) {
  const url = new URL(route.request().url());
  const path = join(SAMPLES, url.pathname.split('/samples/')[1]);
  const material = MODELS[url.searchParams.get('model')]?.material;
  if (!material) return route.fulfill({ path });
  const json = JSON.parse(readFileSync(path, 'utf8'));
  return route.fulfill({
    json: { ...json, materials: [material], extensionsUsed: Object.keys(material.extensions) },
  });
}

/** Needs TANDEM_SAMPLES. It leaves each pair of pictures in .cache/pairs, with Tandem's on the left. */
export default async function ({ open }) {
  if (!SAMPLES) return [];
  const page = await open('pages/model-pairs/', {
    prepare: (page) => page.route('**/samples/**', serveSample),
  });
  mkdirSync(PAIRS, { recursive: true });
  const rows = [];
  for (const [index, { name, label = name }] of MODELS.entries()) {
    const urls = [`/samples/gltf/khronos/${name}/glTF/${name}.gltf?model=${index}`, `/samples/${SKY}`];
    const { difference, png } = await page.evaluate((urls) => window.compare(...urls), urls);
    writeFileSync(join(PAIRS, `${label}.png`), png, 'base64');
    rows.push({
      name: `${label} under an HDR sky: mean difference from three.js`,
      unit: 'in 255',
      ours: difference,
      limit: 6,
    });
  }
  return rows;
}
