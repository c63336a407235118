// Icons, the frames of panels and buttons, and the logo.
import { Picture } from '../platformer-assets/picture.js';

const KEY = '.MMM....... M...M...... M...MMMMMMM S...SSSSMSM .SSS....S.S';
const key = (metal, shade) => KEY.replaceAll('M', metal).replaceAll('S', shade);
const HEART =
  '.rrr...rrr. rpprr.rrrrr rprrrrrrrrr rrrrrrrrrrr rrrrrrrrrrd .rrrrrrrrd. ..rrrrrrd.. ...rrrrd... ....rrd.... .....d.....';

/** In the order of `ICONS` in the game. */
const ICONS = [
  '...nnn... ...bbb... ...gwg... ...g.g... ..g...g.. .grrrrrg. grprrrrrg grprrrrrg grrrrrrdg .grrrrdg. ..ggggg..',
  key('w', 'g'),
  key('y', 'a'),
  '.........ww ........wwg .......wwg. ......wwg.. .....wwg... .a..wwg.... ..awwg..... ..bag...... .bb.a...... yb.........',
  '..aaaaa.. .a.....a. a.......a a.......a .a.....a. ..a.y.a.. ...yty... ..ytwty.. ..yttTy.. ...yTy... ....y....',
  HEART,
  HEART.replace(/[rpd]/g, 'V'),
  '..n.n.n.n.. ...nnnnn... ....aaa.... ..nnbbbbb.. .nnbbbbbbd. nnbbbyybbbd nbbbbyybbbd nbbbbbbbbbd .bbbbbbbdd. ..ddddddd..',
  Array(9).fill('www..www').join(' '),
];

function icon(art) {
  const rows = art.split(' ');
  return new Picture(14, 14).stamp((14 - rows[0].length) >> 1, (14 - rows.length) >> 1, art).outlined();
}

/** Rings of colour from the edge inwards, with cut corners. A pair is for the upper and the lower edge. */
const frame = (...rings) =>
  new Picture(14, 14).fill((x, y) => {
    const [u, v] = [Math.min(x, 13 - x), Math.min(y, 13 - y)];
    const ring = rings[Math.min(u, v, u + v - 1, rings.length - 1)];
    return Array.isArray(ring) ? ring[y > 10 ? 1 : 0] : ring;
  });

/** In the order of the skin's parts in the game. */
const FRAMES = [
  frame('#0d0a18', ['#b8894f', '#7d5638'], '#3a2c3d', '#1c1729'),
  frame('#0d0a18', ['#5c5173', '#2a2440'], '#3a3352'),
  frame('#0d0a18', ['#8a7ba6', '#3a3352'], '#524870'),
  frame('#0d0a18', ['#f0a04b', '#7a2f26'], '#b04e2a'),
  frame('#0d0a18', ['#0d0a18', '#5c5173'], '#2a2440'),
];

const LETTERS = {
  E: 'wwwww ww... ww... wwww. ww... ww... wwwww',
  M: 'ww...ww www.www wwwwwww ww.w.ww ww...ww ww...ww ww...ww',
  B: 'wwwww. ww..ww ww..ww wwwww. ww..ww ww..ww wwwww.',
  R: 'wwwww. ww..ww ww..ww wwwww. wwww.. ww.ww. ww..ww',
  K: 'ww..ww ww.ww. wwww.. www... wwww.. ww.ww. ww..ww',
  P: 'wwwww. ww..ww ww..ww wwwww. ww.... ww.... ww....',
};

function logo() {
  const word = new Picture(60, 7);
  [...'EMBERKEEP'].reduce(
    (left, letter) => (word.stamp(left, 0, LETTERS[letter]), left + LETTERS[letter].indexOf(' ') + 1),
    0,
  );
  const isLetter = (x, y) => word.at((x - 2) >> 1, Math.floor((y - 2) / 3));
  // The ember's letters glow from below, and the keep's are stone.
  const ink = (x, y) => (x < 69 ? 'wyyaaor' : 'wwgggGG')[Math.floor((y - 2 + (x % 2)) / 3.2)];
  return new Picture(122, 28)
    .fill((x, y) => (isLetter(x, y) ? ink(x, y) : isLetter(x, y - 2) && 'd'))
    .outlined();
}

function strip(pictures) {
  const sheet = new Picture(14 * pictures.length, 14);
  pictures.forEach((picture, i) => sheet.paste(14 * i, 0, picture));
  return sheet.png();
}

export const interfaceFiles = () => ({
  'icons.png': strip(ICONS.map(icon)),
  'frames.png': strip(FRAMES),
  'logo.png': logo().png(),
});
