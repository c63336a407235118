import { UNLIT, gltf } from './model-files';

const everyCorner = (offset) => [...offset, ...offset, ...offset, ...offset];
const paint = (name, baseColorFactor) => ({
  name,
  extensions: UNLIT,
  pbrMetallicRoughness: { baseColorFactor },
});

/**
 * A red square of side 10, whose targets move it 20 right and 20 up, and which is green when it is ill. A hidden
 * blue hat is 30 below it. `head` and `mesh` add to its node and its mesh.
 */
export const faceFile = ({ head = {}, mesh = {}, hatShown = false, primitives = 1 } = {}) =>
  gltf(({ list, square }) => {
    const targets = [
      [20, 0, 0],
      [0, 20, 0],
    ].map((offset) => ({ POSITION: list(3, everyCorner(offset)) }));
    const mappings = [{ material: 2, variants: [0] }];
    const skin = { ...square(5), targets, material: 0, extensions: { KHR_materials_variants: { mappings } } };
    const pointer = '/nodes/1/extensions/KHR_node_visibility/visible';
    return {
      extensionsRequired: ['KHR_node_visibility', 'KHR_materials_variants', 'KHR_animation_pointer'],
      extensions: { KHR_materials_variants: { variants: [{ name: 'Ill' }] } },
      nodes: [
        { name: 'Head', mesh: 0, ...head },
        {
          name: 'Hat',
          mesh: 1,
          translation: [0, -30, 0],
          extensions: { KHR_node_visibility: { visible: hatShown } },
        },
      ],
      meshes: [
        { primitives: new Array(primitives).fill(skin), extras: { targetNames: ['right', 'up'] }, ...mesh },
        { primitives: [{ ...square(5), material: 1 }] },
      ],
      materials: [paint('Skin', [1, 0, 0, 1]), paint('Felt', [0, 0, 1, 1]), paint('Pale', [0, 1, 0, 1])],
      animations: [
        {
          name: 'Talk',
          samplers: [{ input: list(1, [0, 1]), output: list(1, [0, 1, 1, 0]) }],
          channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }],
        },
        {
          name: 'Blink',
          samplers: [
            {
              input: list(1, [0, 0.5, 1]),
              output: list(1, new Uint8Array([0, 1, 1])),
              interpolation: 'STEP',
            },
          ],
          channels: [
            { sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } },
          ],
        },
      ],
    };
  });
