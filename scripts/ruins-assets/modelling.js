// Flat-shaded models with colours in their vertices.
import { Document, NodeIO } from '@gltf-transform/core';

/** Numbers from 0 to 1 that are the same in every run. */
export const randomFrom = (seed) => () => (seed = (seed * 16807) % 2147483647) / 2147483647;

export const channels = (hex) => [16, 8, 0].map((shift) => ((hex >> shift) & 255) / 255);
const linear = (hex, shade = 1) => channels(hex).map((value) => Math.min(value ** 2.2 * shade, 1));

/**
 * The faces of an upright prism around `center`. `top` and `bottom` scale its ends, so that 0 makes a point.
 * With four sides it is a box of that size.
 */
export function prism(center, size, color, { sides = 4, top = 1, bottom = 1, yaw = 0, shade, joint } = {}) {
  const ring = (scale, up) =>
    Array.from({ length: sides }, (_, i) => {
      const [angle, reach] = [((2 * i + 1) * Math.PI) / sides, scale / 2 / Math.cos(Math.PI / sides)];
      const [x, z] = [Math.sin(angle) * reach * size[0], Math.cos(angle) * reach * size[2]];
      const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
      return [center[0] + x * cos + z * sin, center[1] + (up * size[1]) / 2, center[2] + z * cos - x * sin];
    });
  const [low, high] = [ring(bottom, -1), ring(top, 1)];
  const walls = low.map((_, i) => {
    const next = (i + 1) % sides;
    return [low[i], ...(bottom ? [low[next]] : []), high[next], ...(top ? [high[i]] : [])];
  });
  return [...(top ? [high] : []), ...(bottom ? [low.toReversed()] : []), ...walls].map((corners) => ({
    corners,
    color: linear(color, shade),
    joint,
  }));
}

export function createModel() {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const material = (name, color = 0xffffff, glow = 0) =>
    document
      .createMaterial(name)
      .setBaseColorFactor([...linear(color), 1])
      .setEmissiveFactor(linear(color, glow))
      .setMetallicFactor(0)
      .setRoughnessFactor(0.9);
  const painted = material('Painted');

  // Without normals, glTF shades each face flat.
  function primitive(faces, look = painted) {
    const perCorner = (read) => faces.flatMap((face) => face.corners.flatMap((corner) => read(face, corner)));
    const bytes = (read) => accessor('VEC4', Uint8Array.from(perCorner(read)));
    let first = 0;
    const indices = faces.flatMap(({ corners }) => {
      const start = (first += corners.length) - corners.length;
      return corners.slice(2).flatMap((_, i) => [start, start + i + 1, start + i + 2]);
    });
    const colors = bytes(({ color }) => [...color, 1].map((value) => Math.round(value * 255)));
    const made = document
      .createPrimitive()
      .setMaterial(look)
      .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
      .setAttribute('POSITION', accessor('VEC3', Float32Array.from(perCorner((_, corner) => corner))))
      .setAttribute('COLOR_0', colors.setNormalized(true));
    if (faces[0].joint === undefined) return made;
    return made
      .setAttribute(
        'JOINTS_0',
        bytes(({ joint }) => [joint, 0, 0, 0]),
      )
      .setAttribute('WEIGHTS_0', bytes(() => [255, 0, 0, 0]).setNormalized(true));
  }

  function node(name, { at = [0, 0, 0], parent = scene, parts = [], extras = {} } = {}) {
    const made = document.createNode(name).setTranslation(at).setExtras(extras);
    if (parts.length)
      made.setMesh(parts.reduce((mesh, part) => mesh.addPrimitive(part), document.createMesh(name)));
    parent.addChild(made);
    return made;
  }

  const write = async () => Buffer.from(await new NodeIO().writeBinary(document));
  return { document, accessor, material, primitive, node, write };
}
