// Everything else that moves, in one sheet. Each stands in the middle 16 pixels of its frame.
import { Picture, asepriteFiles } from './picture.js';

const frames = (count, draw) =>
  Array.from({ length: count }, (_, i) => draw(new Picture(48, 48), i).outlined());
/** Lit from the top left. */
const lit = (dark, middle, light) => (u, v) =>
  u + v > 0.6 ? dark : Math.hypot(u + 0.35, v + 0.5) < 0.33 ? light : middle;

function coin(picture, i) {
  const radius = [4.2, 3.3, 2.1, 1, 2.1, 3.3][i];
  picture.oval(24, 24, radius, 5, (u, v) => (u + v > 0.55 || radius === 1 ? 'a' : 'y'));
  return radius > 3 ? picture.box(24, 22, 1, 4, 'o').box(22, 21, 1, 2, 'w') : picture;
}

function beetle(picture, i) {
  const bob = i % 2;
  for (const x of [18, 22, 26]) picture.stamp(x + ((i + x / 2) % 2), 30, i < 2 ? 'V. VV' : '.V VV');
  picture.oval(22.5, 28 + bob, 6.5, 7, (u, v) => v < 0.25 && lit('V', 'v', 'l')(u, v + 0.15));
  picture.stamp(19, 25 + bob, '....l.. l...... ...l...');
  return picture.stamp(26, 21 + bob, '.....w ....ww .rrrs. rrwwr. rrwkrr rrwkrr rrrrr. .ddd..');
}

function bat(picture, i) {
  const wing = [
    'l..... vll... vvvll. .vvvvl .V.vvv ....V.',
    '...... ...... .llll. lvvvvl vVvvVv v..V..',
    '...... ...... ....ll ..llvv .lvvvV lvvV.. vV....',
  ][[0, 1, 2, 1][i]];
  const mirrored = wing.split(' ').map((row) => [...row].reverse().join(''));
  picture.stamp(14, 20, wing).stamp(28, 20, mirrored.join(' '));
  return picture.stamp(
    20,
    19 + (i === 0),
    '.l....l. .vv..vv. .vllvvv. vvvvvvvv vyyvvyyv vykvvkyv Vvvvvvvv .VwVVwV. ..VVVV..',
  );
}

function crate(picture) {
  picture.box(17, 17, 14, 14, (x, y) => {
    const edge = Math.min(x, y, 13 - x, 13 - y);
    if (edge < 2) return x === 13 || y === 13 ? 'b' : y === 0 ? 's' : 'n';
    return Math.abs(x + y - 13) < 2 ? 'n' : x === 2 || y === 2 || x + y === 15 || x % 4 === 1 ? 'd' : 'b';
  });
  return [18, 29].reduce((_, x) => picture.dot(x, 18, 'd').dot(x, 29, 'd'), picture);
}

function mushroom(picture, squash) {
  picture.box(21, 25 + squash, 6, 7 - squash, (x) => (x > 3 ? 's' : 'w'));
  picture.oval(
    24,
    26 + squash,
    8.5 + squash / 2,
    7 - squash / 2,
    (u, v) => v < 0.1 && (v > -0.15 ? 'd' : 'r'),
  );
  return picture.stamp(18, 21 + squash * 1.2, '....www..... .w..www...w. ww.......www');
}

function flag(picture, i) {
  for (let x = 0; x < 17; x++) {
    const wave = Math.sin(x / 2.6 - (i * Math.PI) / 3) * Math.min(x / 6, 1.4);
    picture.box(25 + x, 6 + Math.round(wave), 1, 12, (_, y) => (((x >> 2) + (y >> 2)) % 2 ? 'w' : 'T'));
  }
  picture.box(23, 4, 2, 28, (x) => (x ? 'G' : 'g')).oval(24, 3.5, 2.4, 2.4, lit('a', 'y', 'w'));
  return picture.stamp(20, 29, '.gggggG. gggggGGG GGGGGGGG');
}

function lift(picture, i) {
  picture.box(1, 21, 46, 6, (x, y) =>
    x < 3 || x > 42 ? (y < 3 ? 'g' : 'G') : x % 10 === 3 ? 'd' : 'snnnbb'[y],
  );
  for (const x of [8, 34]) picture.stamp(x, 27, `GggggG .${i ? 'twwt' : 'TttT'}. ..${i ? 'tt' : '..'}..`);
  return picture;
}

export function thingFiles() {
  const tags = {
    coin: { ms: 100, frames: frames(6, coin) },
    beetle: { ms: 130, frames: frames(4, beetle) },
    bat: { ms: 100, frames: frames(4, bat) },
    crate: { ms: 100, frames: frames(1, crate) },
    mushroom: {
      ms: 60,
      repeat: 1,
      frames: frames(5, (picture, i) => mushroom(picture, [3, -3, -2, 1, 0][i])),
    },
    flag: { ms: 110, frames: frames(6, flag) },
    lift: { ms: 120, frames: frames(2, lift) },
  };
  return asepriteFiles('things', tags, { x: 24, y: 24 });
}
