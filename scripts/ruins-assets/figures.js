// The knight and the stone guard, who share a skeleton and its animations. They face -z.
import { quat } from 'gl-matrix';
import { createModel, prism } from './modelling.js';

const limbs = (side, x) => [
  [`Arm${side}`, 'Chest', [0.34 * x, 1.3, 0]],
  [`Forearm${side}`, `Arm${side}`, [0.34 * x, 1.04, 0]],
  [`Thigh${side}`, 'Hips', [0.13 * x, 0.76, 0]],
  [`Shin${side}`, `Thigh${side}`, [0.13 * x, 0.4, 0]],
];
/** Each bone's name, its parent, and where its joint is at rest. */
const BONES = [
  ['Hips', null, [0, 0.8, 0]],
  ['Chest', 'Hips', [0, 0.92, 0]],
  ['Head', 'Chest', [0, 1.4, 0]],
  ['Cape', 'Chest', [0, 1.36, 0.18]],
  ...limbs('L', -1),
  ...limbs('R', 1),
];
const indexOf = (bone) => BONES.findIndex(([name]) => name === bone);

const wave = (share) => Math.sin(share * 2 * Math.PI);
/** Passes through the values at even steps. */
const through = (share, ...values) => {
  const place = Math.min(share, 0.9999) * (values.length - 1);
  const from = Math.floor(place);
  return values[from] + (values[from + 1] - values[from]) * (place - from);
};
const stride = (side, share) => ({
  [`Thigh${side}`]: [48 * wave(share) + 12, 0, 0],
  [`Shin${side}`]: [-85 * Math.max(wave(share + 0.3), 0), 0, 0],
  [`Arm${side}`]: [-35 * wave(share), 0, 0],
  [`Forearm${side}`]: [50, 0, 0],
});

/** Seconds, and for a share of that time, the bones' degrees about x, y and z and how far the hips sink. */
const CLIPS = {
  Idle: [
    2,
    (s) => ({
      Chest: [2 * wave(s), 0, 0],
      Cape: [-8 - 4 * wave(s), 0, 0],
      ArmL: [0, 0, -8],
      ArmR: [0, -10, 16],
      ForearmL: [25, 0, 0],
      ForearmR: [30 + 4 * wave(s), 0, 0],
    }),
  ],
  Run: [
    0.6,
    (s) => ({
      ...stride('L', s),
      ...stride('R', s + 0.5),
      Chest: [-12, 8 * wave(s), 0],
      Cape: [-35 - 10 * wave(2 * s), 0, 0],
      sink: 0.09 * wave(s) ** 2,
    }),
  ],
  Jump: [
    1,
    () => ({
      ThighL: [60, 0, 0],
      ShinL: [-80, 0, 0],
      ShinR: [-35, 0, 0],
      ArmL: [0, 0, -50],
      ArmR: [0, 0, 50],
      Cape: [-55, 0, 0],
    }),
  ],
  // The blow lands halfway.
  Strike: [
    1,
    (s) => ({
      Chest: [through(s, 0, 8, 10, -22, -24, -14, 0), through(s, 0, -35, -45, 20, 40, 25, 0), 0],
      ArmR: [through(s, 10, 130, 165, 40, 10, 10, 10), through(s, 0, -25, -30, 10, 35, 20, 0), 0],
      ForearmR: [through(s, 30, 30, 20, -20, -20, 10, 30), 0, 0],
      ForearmL: [60, 0, 0],
      Cape: [-25, 0, 0],
    }),
  ],
  Flinch: [0.3, (s) => ({ Chest: [through(s, 0, 30, 15, 0), 0, 0], Head: [through(s, 0, 25, 10, 0), 0, 0] })],
  Fall: [
    0.5,
    (s) => ({ Hips: [90 * s * s, 0, 0], ArmL: [0, 0, -70 * s], ArmR: [0, 0, 70 * s], sink: 0.6 * s * s }),
  ],
};

function animate({ document, accessor }, joints) {
  for (const [name, [seconds, motion]] of Object.entries(CLIPS)) {
    const animation = document.createAnimation(name);
    const shares = Array.from({ length: 13 }, (_, i) => i / 12);
    const times = accessor(
      'SCALAR',
      Float32Array.from(shares, (share) => share * seconds),
    );
    const track = (joint, path, type, read) => {
      const values = accessor(type, Float32Array.from(shares.map(motion).flatMap(read)));
      const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
      const channel = document.createAnimationChannel().setTargetNode(joint).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    };
    for (const joint of joints)
      track(joint, 'rotation', 'VEC4', (pose) => quat.fromEuler([], ...(pose[joint.getName()] ?? [0, 0, 0])));
    track(joints[0], 'translation', 'VEC3', ({ sink = 0 }) => [0, BONES[0][2][1] - sink, 0]);
  }
}

const on = (bone, center, size, color, options) =>
  prism(center, size, color, { ...options, joint: indexOf(bone) });

const body = (plate, dark) => [
  ...on('Hips', [0, 0.8, 0], [0.44, 0.24, 0.3], dark, { top: 0.85 }),
  ...on('Chest', [0, 1.15, 0], [0.52, 0.48, 0.34], plate, { bottom: 0.72 }),
  ...on('Head', [0, 1.58, 0], [0.36, 0.36, 0.36], plate, { sides: 8, top: 0.85 }),
  ...[
    ['L', -1],
    ['R', 1],
  ].flatMap(([side, x]) => [
    ...on(`Arm${side}`, [0.35 * x, 1.34, 0], [0.25, 0.17, 0.28], plate, { top: 0.6 }),
    ...on(`Arm${side}`, [0.34 * x, 1.15, 0], [0.12, 0.26, 0.13], dark),
    ...on(`Forearm${side}`, [0.34 * x, 0.9, 0], [0.16, 0.3, 0.17], plate, { top: 0.8 }),
    ...on(`Thigh${side}`, [0.13 * x, 0.57, 0], [0.17, 0.38, 0.18], dark),
    ...on(`Shin${side}`, [0.13 * x, 0.24, 0], [0.19, 0.34, 0.2], plate, { bottom: 0.8 }),
    ...on(`Shin${side}`, [0.13 * x, 0.05, -0.05], [0.19, 0.1, 0.3], dark),
  ]),
];

/** `accent` is drawn in a material of its own, which the game can recolour. The weapon's grip is at its origin. */
function figure({ faces, accent, accentColor, glow, weapon }) {
  const model = createModel();
  const { document, accessor, material, primitive, node } = model;
  const joints = [];
  for (const [name, parent, at] of BONES) {
    const origin = BONES[indexOf(parent)]?.[2] ?? [0, 0, 0];
    joints.push(node(name, { at: at.map((value, i) => value - origin[i]), parent: joints[indexOf(parent)] }));
  }
  const binds = BONES.flatMap(([, , [x, y, z]]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]);
  const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', Float32Array.from(binds)));
  for (const joint of joints) skin.addJoint(joint);
  const parts = [primitive(faces), primitive(accent, material('Accent', accentColor, glow))];
  node('Body', { parts }).setSkin(skin);
  const grip = { at: [0, -0.26, 0], parent: joints[indexOf('ForearmR')], parts: [primitive(weapon)] };
  node('Weapon', grip).setRotation(quat.fromEuler([], -85, -35, 0));
  animate(model, joints);
  return model.write();
}

export const knight = () =>
  figure({
    faces: [...body(0xd5dbe4, 0x4a4350), ...on('Head', [0, 1.61, -0.15], [0.22, 0.06, 0.06], 0x1c1c28)],
    accent: [
      ...on('Cape', [0, 1, 0.2], [0.54, 0.74, 0.04], 0xffffff, { top: 0.7 }),
      ...on('Head', [0, 1.83, 0.05], [0.07, 0.18, 0.38], 0xffffff, { bottom: 0.6 }),
      ...on('ForearmL', [-0.45, 0.92, 0], [0.05, 0.52, 0.42], 0xffffff, { bottom: 0.5 }),
    ],
    accentColor: 0x2f7de1,
    weapon: [
      ...prism([0, 0, 0], [0.05, 0.26, 0.05], 0x5a3a22),
      ...prism([0, 0.14, 0], [0.07, 0.05, 0.3], 0xf0b93c),
      ...prism([0, 0.56, 0], [0.04, 0.8, 0.12], 0xffffff),
      ...prism([0, 1.04, 0], [0.04, 0.16, 0.12], 0xffffff, { top: 0 }),
    ],
  });

export const guard = () =>
  figure({
    faces: [
      ...body(0x66707a, 0x383d48),
      ...[-1, 1].flatMap((x) => on('Head', [0.16 * x, 1.86, 0], [0.1, 0.3, 0.1], 0xe6d9b8, { top: 0 })),
    ],
    accent: [
      ...on('Head', [0, 1.6, -0.15], [0.24, 0.07, 0.07], 0xffffff),
      ...on('Chest', [0, 1.2, 0], [0.13, 0.16, 0.35], 0xffffff),
    ],
    accentColor: 0xff5a24,
    glow: 1,
    weapon: [
      ...prism([0, 0.25, 0], [0.06, 0.8, 0.06], 0x5a3a22),
      ...prism([0, 0.72, 0], [0.24, 0.24, 0.42], 0x66707a),
    ],
  });
