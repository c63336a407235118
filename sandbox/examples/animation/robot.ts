// A skinned robot with six animations, written as a glTF file. A game would load one from a modelling program.
import { math } from 'tandem-engine';

type Triple = [number, number, number];
/** For a share of the clip from 0 to 1: the bones' angles about x, y and z, and under `move`, how the hips shift. */
type Motion = (share: number) => Record<string, Triple>;

interface Bone {
  name: string;
  parent: string;
  /** Where its joint is at rest, in metres. The robot faces -z. */
  at: Triple;
  /** Its box: the size, and the centre counted from the joint. */
  size: Triple;
  center: Triple;
  color: Triple;
}

const [SHELL, STEEL, GLASS]: Triple[] = [
  [0.9, 0.32, 0.05],
  [0.55, 0.58, 0.62],
  [0.02, 0.1, 0.2],
];
const bone = (
  name: string,
  parent: string,
  at: Triple,
  size: Triple,
  center: Triple,
  color = STEEL,
): Bone => ({ name, parent, at, size, center, color });

const limbs = (side: string, x: number): Bone[] => [
  bone(`Shoulder${side}`, 'Chest', [0.2 * x, 1.42, 0], [0.16, 0.12, 0.18], [0.08 * x, 0.02, 0], SHELL),
  bone(`Arm${side}`, `Shoulder${side}`, [0.3 * x, 1.4, 0], [0.09, 0.3, 0.09], [0, -0.15, 0]),
  bone(`Forearm${side}`, `Arm${side}`, [0.3 * x, 1.1, 0], [0.11, 0.26, 0.11], [0, -0.13, 0], SHELL),
  bone(`Hand${side}`, `Forearm${side}`, [0.3 * x, 0.84, 0], [0.08, 0.11, 0.1], [0, -0.06, 0]),
  bone(`Thigh${side}`, 'Hips', [0.11 * x, 0.9, 0], [0.13, 0.42, 0.14], [0, -0.21, 0]),
  bone(`Shin${side}`, `Thigh${side}`, [0.11 * x, 0.48, 0], [0.15, 0.4, 0.16], [0, -0.2, 0], SHELL),
  bone(`Foot${side}`, `Shin${side}`, [0.11 * x, 0.08, 0], [0.14, 0.08, 0.18], [0, -0.04, -0.01]),
  bone(`Toes${side}`, `Foot${side}`, [0.11 * x, 0.03, -0.1], [0.14, 0.06, 0.09], [0, 0, -0.045]),
];

const BONES = [
  bone('Hips', '', [0, 0.95, 0], [0.34, 0.16, 0.2], [0, 0, 0], SHELL),
  bone('Spine', 'Hips', [0, 1.03, 0], [0.2, 0.16, 0.15], [0, 0.07, 0]),
  bone('Chest', 'Spine', [0, 1.17, 0], [0.4, 0.32, 0.25], [0, 0.16, 0], SHELL),
  bone('Neck', 'Chest', [0, 1.49, 0], [0.08, 0.08, 0.08], [0, 0.03, 0]),
  bone('Head', 'Neck', [0, 1.55, 0], [0.26, 0.24, 0.24], [0, 0.12, 0]),
  bone('Visor', 'Head', [0, 1.69, -0.12], [0.21, 0.08, 0.03], [0, 0, 0], GLASS),
  ...limbs('L', -1),
  ...limbs('R', 1),
];

const wave = (share: number): number => math.sin(share * 2 * Math.PI);
const hump = (share: number): number => math.sin(share * Math.PI);

/** The left heel lands at a quarter of the cycle, and the right one at three quarters. */
const gait =
  (swing: number, knee: number, elbow: number, lean: number): Motion =>
  (share) => {
    const side = (name: string, phase: number): Record<string, Triple> => ({
      [`Thigh${name}`]: [swing * wave(phase) + knee * 0.15, 0, 0],
      [`Shin${name}`]: [-knee * Math.max(wave(phase + 0.3), 0), 0, 0],
      [`Foot${name}`]: [-0.2 * wave(phase - 0.1), 0, 0],
      [`Arm${name}`]: [-swing * wave(phase), 0, 0],
      [`Forearm${name}`]: [elbow, 0, 0],
    });
    return {
      ...side('L', share),
      ...side('R', share + 0.5),
      Spine: [-lean, 0.12 * wave(share), 0],
      Head: [lean, -0.12 * wave(share), 0],
      move: [0, -0.12 * swing * wave(share) * wave(share), 0],
    };
  };

const CLIPS: [name: string, seconds: number, motion: Motion][] = [
  [
    'Idle',
    3,
    (s) => ({
      Chest: [0.04 * wave(s), 0, 0],
      Head: [0, 0.35 * wave(s), 0],
      ForearmL: [0.2, 0, 0],
      ForearmR: [0.2, 0, 0],
    }),
  ],
  ['Walk', 1, gait(0.45, 0.8, 0.35, 0.04)],
  ['Run', 0.6, gait(0.85, 1.7, 1.5, 0.25)],
  ['Wave', 1.5, (s) => ({ ArmR: [0, 0, 2.3], ForearmR: [0, 0, 0.5 + 0.5 * wave(s * 3)] })],
  [
    'Flinch',
    0.5,
    (s) => ({
      Spine: [0.5 * hump(s), 0, 0],
      Head: [0.5 * hump(s), 0, 0],
      ArmL: [0, 0, -0.7 * hump(s)],
      ArmR: [0, 0, 0.7 * hump(s)],
    }),
  ],
  [
    'Flip',
    0.9,
    (s) => {
      const tuck = (angle: number): Triple => [angle * hump(s), 0, 0];
      const legs = { ThighL: tuck(2), ThighR: tuck(2), ShinL: tuck(-2.2), ShinR: tuck(-2.2) };
      return {
        ...legs,
        Spine: tuck(-0.6),
        Hips: [-2 * Math.PI * s * s * (3 - 2 * s), 0, 0],
        move: [0, 0.7 * hump(s), -2.5 * s],
      };
    },
  ],
];

function quaternion(angles: Triple = [0, 0, 0]): number[] {
  const [[a, b, c], [d, e, f]] = [math.sin, math.cos].map((of) => angles.map((angle) => of(angle / 2)));
  return [a * e * f + d * b * c, d * b * f - a * e * c, d * e * c + a * b * f, d * e * f - a * b * c];
}

/** The bytes of the file. Like an exporter, it gives every bone a track in every clip, with 30 keys a second. */
export function robotFile(): Uint8Array {
  const buffers: { uri: string; byteLength: number }[] = [];
  const accessors: object[] = [];
  const add = (size: number, values: number[], whole = false): number => {
    const bytes = new Uint8Array((whole ? Uint16Array : Float32Array).from(values).buffer);
    const uri = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...bytes))}`;
    const bound = (pick: typeof Math.min): number[] =>
      values.slice(0, size).map((_, axis) => pick(...values.filter((_, i) => i % size === axis)));
    return (
      accessors.push({
        bufferView: buffers.push({ uri, byteLength: bytes.length }) - 1,
        componentType: whole ? 5123 : 5126,
        type: size === 1 ? 'SCALAR' : size === 16 ? 'MAT4' : `VEC${size}`,
        count: values.length / size,
        ...(size < 4 && { min: bound(Math.min), max: bound(Math.max) }),
      }) - 1
    );
  };

  const corners = BONES.flatMap(({ at, size, center, color }, joint) =>
    Array.from({ length: 24 }, (_, i) => {
      const [axis, sign] = [i >> 3, i & 4 ? -1 : 1];
      const signs = [sign, (i + 1) & 2 ? sign : -sign, i & 2 ? 1 : -1];
      const position = at.map((start, j) => start + center[j] + (size[j] * signs[(j + 3 - axis) % 3]) / 2);
      return { position, normal: at.map((_, j) => (j === axis ? sign : 0)), color, joint };
    }),
  );
  const attributes = {
    POSITION: add(
      3,
      corners.flatMap(({ position }) => position),
    ),
    NORMAL: add(
      3,
      corners.flatMap(({ normal }) => normal),
    ),
    COLOR_0: add(
      3,
      corners.flatMap(({ color }) => color),
    ),
    JOINTS_0: add(
      4,
      corners.flatMap(({ joint }) => [joint, 0, 0, 0]),
      true,
    ),
    WEIGHTS_0: add(
      4,
      corners.flatMap(() => [1, 0, 0, 0]),
    ),
  };
  const indices = add(
    1,
    corners.flatMap((_, i) => (i % 4 ? [] : [i, i + 1, i + 2, i, i + 2, i + 3])),
    true,
  );

  const animations = CLIPS.map(([name, seconds, motion]) => {
    const shares = Array.from(
      { length: Math.round(seconds * 30) + 1 },
      (_, i) => i / Math.round(seconds * 30),
    );
    const input = add(
      1,
      shares.map((share) => share * seconds),
    );
    const poses = shares.map(motion);
    const outputs = [
      ...BONES.map((joint) =>
        add(
          4,
          poses.flatMap((pose) => quaternion(pose[joint.name])),
        ),
      ),
      add(
        3,
        poses.flatMap(({ move }) => BONES[0].at.map((start, i) => start + (move?.[i] ?? 0))),
      ),
    ];
    const channels = outputs.map((_, i) => ({
      sampler: i,
      target: BONES[i] ? { node: i, path: 'rotation' } : { node: 0, path: 'translation' },
    }));
    return { name, channels, samplers: outputs.map((output) => ({ input, output })) };
  });

  const nodes = BONES.map(({ name, parent, at }) => {
    const children = BONES.flatMap((other, i) => (other.parent === name ? [i] : []));
    const origin = BONES.find((other) => other.name === parent)?.at ?? [0, 0, 0];
    return {
      name,
      translation: at.map((value, i) => value - origin[i]),
      ...(children.length && { children }),
    };
  });
  const binds = BONES.flatMap(({ at }) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at[0], -at[1], -at[2], 1]);
  const skins = [{ joints: BONES.map((_, i) => i), inverseBindMatrices: add(16, binds) }];
  return new TextEncoder().encode(
    JSON.stringify({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0, BONES.length] }],
      nodes: [...nodes, { name: 'Body', mesh: 0, skin: 0 }],
      meshes: [{ primitives: [{ attributes, indices, material: 0 }] }],
      materials: [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.5 } }],
      bufferViews: buffers.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
      ...{ skins, animations, buffers, accessors },
    }),
  );
}
