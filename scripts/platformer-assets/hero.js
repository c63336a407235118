// The fox, put together from parts for each frame. It faces right.
import { Picture, asepriteFiles } from './picture.js';

const HEAD = `
  .d.....d....
  .od....od...
  .opo...opo..
  .oppooaaoo..
  .ooooaaaaoo.
  rooooooooooo
  rooooooooooo
  wwooowwwwwwwk
  .swwwwwwwwww
  ...sswwwws..`;

const EYES = { open: 'k...k k...k', shut: '..... kk..kk', hurt: 'k.k.k.k .k...k. k.k.k.k' };

/** Feet are [x, lift] from under the hips; `tail` is how high its tip is held. */
function fox({
  bob = 0,
  lean = 0,
  tail = 0,
  scarf = 0,
  eyes = 'open',
  feet = [
    [-2, 0],
    [2, 0],
  ],
  paw = [1, 0],
}) {
  const picture = new Picture(28, 24);
  const leg = ([x, lift], hip, color) => {
    picture.box(Math.round(13 + (x + hip) / 2), 19 - Math.min(lift, 1), 2, 2, color);
    picture.stamp(13 + x, 21 - lift, 'dd. ddd');
  };
  for (const [along, radius, color] of [
    [0, 1.6, 'r'],
    [0.4, 2.6, 'o'],
    [0.7, 2.9, 'o'],
    [1, 2.1, 'w'],
  ]) {
    const shade = (u, v) => (v > 0.4 ? ({ o: 'r', w: 's' }[color] ?? color) : color);
    picture.oval(10.5 - along * 6.5, 18.5 + bob - along * along * (3 + tail), radius, radius, shade);
  }
  leg(feet[1], 1, 'r');
  picture.stamp(11, 15 + bob, 'roowww roowww roowws .roos.');
  leg(feet[0], -1, 'o');
  picture.stamp(10 + lean, 14 + bob, 'Tttttttt .TTTTTT.');
  picture.stamp(
    6 + lean,
    12 + bob,
    ['.... .... ..tt .tTT', '.... tt.. .ttt ...T', '.... .... tttt T..T'][scarf],
  );
  picture.stamp(8 + lean, 4 + bob, HEAD);
  picture.stamp((eyes === 'hurt' ? 13 : 14) + lean, (eyes === 'hurt' ? 8 : 9) + bob, EYES[eyes]);
  picture.stamp(12 + paw[0], 16 + bob + paw[1], paw[0] > 3 ? 'oood oood' : 'rr dd');
  return picture.outlined();
}

function stride(count, pose) {
  return Array.from({ length: count }, (_, i) => {
    const turn = (i / count) * 2 * Math.PI;
    const foot = (at) => [Math.round(4 * Math.cos(at)), Math.round(Math.max(-2.4 * Math.sin(at), 0))];
    return fox({
      feet: [foot(turn), foot(turn + Math.PI)],
      bob: i % 3 === 1 ? -1 : 0,
      tail: Math.sin(turn * 2) * 1.5 - 1,
      scarf: 1 + (i % 2),
      paw: [Math.round(1 - 2 * Math.cos(turn)), 0],
      lean: 1,
      ...pose,
    });
  });
}

export function heroFiles() {
  const breath = [{ tail: 1 }, { tail: 2 }, { bob: 1, tail: 3 }, { bob: 1, tail: 2 }];
  const flying = (pose, feet) => [1, 2].map((scarf) => fox({ ...pose, scarf, feet }));
  const tags = {
    idle: { ms: 170, frames: [...breath, ...breath.with(3, { ...breath[3], eyes: 'shut' })].map(fox) },
    run: { ms: 70, frames: stride(6) },
    push: { ms: 130, frames: stride(6, { bob: 1, paw: [5, 0], eyes: 'shut', scarf: 0 }) },
    jump: {
      ms: 80,
      frames: flying({ bob: -1, tail: -5, paw: [3, -1] }, [
        [-3, 0],
        [3, 2],
      ]),
    },
    fall: {
      ms: 80,
      frames: flying({ bob: -1, tail: 5, paw: [-2, -1] }, [
        [-2, 2],
        [3, 0],
      ]),
    },
    hurt: {
      ms: 100,
      frames: [
        fox({
          eyes: 'hurt',
          lean: -1,
          tail: 5,
          feet: [
            [-4, 2],
            [4, 2],
          ],
        }),
      ],
    },
    cheer: {
      ms: 180,
      frames: [0, 1].map((bob) => fox({ bob, eyes: 'shut', tail: 5 - bob * 4, paw: [6, -1] })),
    },
  };
  // The pivot is the middle of the 16 pixels that collide.
  return asepriteFiles('hero', tags, { x: 14, y: 15 });
}
