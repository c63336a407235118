import { Transform } from 'tandem-engine';
import { findNode, meshesInSphere, modelBounds, nodeExtras, raycastMeshes } from 'tandem-engine/3d';
import { expect, test } from 'vitest';
import { gltf } from '../../support/model-files';
import { expectNear, spawned } from './support';

/** As quantising leaves it: the vertices fit a small box, and the skin's matrices scale and move them back. */
const quantised = (node) =>
  gltf(({ list, square }) => ({
    nodes: [{ mesh: 0, skin: 0, ...node }, { translation: [0, 0, 2] }],
    skins: [
      { joints: [1], inverseBindMatrices: list(16, [10, 0, 0, 0, 0, 10, 0, 0, 0, 0, 10, 0, 0, 30, 0, 1]) },
    ],
    meshes: [
      {
        primitives: [
          square(1, {
            JOINTS_0: list(4, new Uint8Array(16)),
            WEIGHTS_0: list(4, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
          }),
        ],
      },
    ],
  }));

test.each([{}, { translation: [7, 0, 0], scale: [3, 3, 3] }])(
  "queries meet a skinned mesh where its skin puts it, with the mesh's own node at %o",
  async (node) => {
    const { world, root } = await spawned(quantised(node));
    world.set(root, Transform, { x: 100 });
    const { min, max } = modelBounds(world, root);
    expect([max[0] - min[0] >= 10, min[1] > 15, min[2]]).toEqual([true, true, 2]);

    const from = (x, y) => raycastMeshes(world, { origin: [x, y, 9], direction: [0, 0, -1] });
    expectNear(from(max[0] - 0.1, max[1] - 0.1).point, [max[0] - 0.1, max[1] - 0.1, 2]);
    expect([from(max[0] + 0.1, max[1] - 0.1), from(100.1, 0.1)]).toEqual([null, null]);
    expect([1.1, 0.9].map((radius) => meshesInSphere(world, [min[0], min[1], 3], radius).length)).toEqual([
      1, 0,
    ]);
  },
);

test("a node's extras come with its entity", async () => {
  const extras = { kind: 'door', key: { color: 'red' } };
  const { world, root } = await spawned(
    gltf(() => ({ nodes: [{ name: 'Wall' }, { name: 'Door', extras }] })),
  );
  const entity = findNode(world, root, 'Door');
  expect(nodeExtras(world, root)).toEqual([{ entity, extras }]);
  world.despawn(entity);
  expect(nodeExtras(world, root)).toEqual([]);
});
