import { type ImageAsset, math } from 'tandem-engine';
import { gridSheet } from 'tandem-engine/sheets';
import { inEllipse, paint, speckle } from '../../shared/paint';

const SIZE = 32;
/** The slime's half width, half height and lift in each frame. */
const POSES = [
  [11, 6, 0],
  [10, 7, 0],
  [9, 8, 1],
  [8, 9, 2],
  [13, 4, 0],
  [7, 10, 6],
  [7, 9, 12],
  [9, 7, 17],
  [8, 9, 11],
  [7, 10, 4],
  [13, 4, 0],
];

const slimeFrames = paint(SIZE * POSES.length, SIZE, (column, row) => {
  const [width, height, lift] = POSES[Math.floor(column / SIZE)];
  const [x, y] = [(column % SIZE) - 15.5, SIZE - 0.5 - row - height - lift];
  const out = inEllipse(x, y, width, height);
  if (out > 1) return false;
  if (inEllipse(x, y, width - 1, height - 1) > 1) return '#5b2148';
  if ((x === 1.5 || x === 5.5) && Math.abs(y - 1) < 2) return '#2a1230';
  if (inEllipse(x + width / 2.5, y - height / 2.2, 2, 1.3) < 1) return '#ffe3ec';
  return inEllipse(x, y - 2, width, height) > 0.9 ? '#d4477e' : '#ff7aa8';
});

function hills(height: number, phase: number, rim: string, body: string): ImageAsset {
  return paint(192, height, (x, y) => {
    const angle = (x * math.TAU) / 192;
    const depth = y - 19 - 12 * math.sin(angle + phase) - 6 * math.sin(3 * angle + 2 * phase);
    return depth > 0 && (depth < 2 ? rim : body);
  });
}

export const assets = {
  slime: gridSheet(slimeFrames, {
    width: SIZE,
    height: SIZE,
    anchorY: 0,
    clips: {
      creep: { from: 0, to: 3, fps: 12, direction: 'pingpong' },
      jump: { from: 4, to: 10, durations: [0.1, 0.06, 0.08, 0.16, 0.08, 0.06, 0.1], repeat: 1 },
    },
  }),
  far: hills(130, 0, '#a9c8ee', '#8fb0e0'),
  near: hills(100, 2, '#74c69d', '#52a788'),
  ground: paint(32, 64, (x, y) =>
    y < 3 + speckle(x, 0) * 3 ? (y ? '#5cb85c' : '#a3e07a') : speckle(x, y) < 0.07 ? '#6b4430' : '#8a5a3c',
  ),
  panel: paint(12, 12, (x, y) => {
    const [across, down] = [Math.min(x, 11 - x), Math.min(y, 11 - y)];
    if (across + down < 2) return false;
    const depth = Math.min(across, down, across + down - 2);
    return ['#2a1230', '#f4c56a', '#b9793b'][depth] ?? '#fff4dc';
  }),
};
