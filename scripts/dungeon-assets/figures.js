// All that stands in the rooms, as one Aseprite sheet with a tag for each clip.
import { Picture, asepriteFiles, chance } from '../platformer-assets/picture.js';

const STONE = ['#3a3449', '#5c5168', '#7b6d82', '#a597ab'];
const cel = () => new Picture(32, 32);

/** Centres the art, with its last row `lift` pixels over the ground. `inks` swaps letters for others. */
function stand(art, lift = 0, inks = {}, picture = cel()) {
  const rows = art
    .replace(/\S/g, (ink) => inks[ink] ?? ink)
    .trim()
    .split(/\s+/);
  return picture.stamp(16 - (rows[0].length >> 1), 30 - rows.length - lift, rows.join(' '));
}

const still = (picture) => ({ frames: [picture.outlined()], ms: 1000 });
const clip = (ms, frames) => ({ frames: frames.map((frame) => frame.outlined()), ms });

const HERO = `
  ..CCCC.... .CLLCCCC.. CCLCCCCCC. C.CDDDDDC. .CDsksksD. .CDsssssD. ..DCsssC.. .CCCyyCCC. sCLCCCCCDs .DbbybbbD. ..CCCCCD..`;
const SKELETON = `
  ..wwwwww.. .wwwwwwwg. .wwkkwkkg. .wwkrwkrg. .gwwwkwwg. ..gwgwgw.. ...GGGG..g .wgwwwwg.g .w.gGGg.wg .g.wwww..b ...gGGg...`;
const MAGE = `
  ....v..... ...vlv.... ..vlvvv..t .vlvvvvv.t .vVkkkkV.b .vVktktV.b ..VkkkkV.b .vvVVVVvvg vlvvyvvV.b vlvvyvvV.b .vvvyvvV.b`;
const KEEPER = `
  ...gggg...y. ..gssssg.yay ..sssssss.o. ..swkswks.b. ..wsssssw.b. .bwwwwwww.b. bnbwwwwwbbs. bnbbwwwbb.b. snbbbwbbd.b. .nbaaaabd.b. .nbbbbbbd.b.`;
const KING = `
  ....y...yy...y.... ....yy.yyyy.yy.... ....yyyyrryyyy.... ....aaaaaaaaaa.... ....wwwwwwwwwg.... ...wwwwwwwwwwwg... ...wwkkkwwkkkwg..g
  ...wwktkwwktkwg.gw ...gwkkkwwkkkwg.gw ....gwwwkkwwwg..gw .....wwwwwwwg...gw ..ggVwkwkwkwVgg.gw .gwggVggggggVgwggw vgggGVVyyyyVVGgGgw
  vlvVwwwwggwwwwVyyy vlvVVGGGggGGGVVww. vlwVwwwwggwwwVVvb. vlwVVGGGggGGVVVv.. vlvVVaaayyaaaVVv.. vlvVVrrrrrrrrVVv.. vvvVVrrrrrrrrVVv.. vv.VV.rr.rr.rV.v..`;

/** A body over two legs, which `feet` gives the art of when standing and in two steps. */
function walker(
  name,
  body,
  inks,
  feet = ['..dd..dd.. ..dd..dd..', '.dd...dd.. .dd.......', '..dd...dd. .......dd.'],
) {
  const pose = (legs, lift) => stand(body, lift, inks, stand(feet[legs], 0, inks));
  return {
    [`${name}-idle`]: clip(420, [pose(0, 2), pose(0, 1)]),
    [`${name}-run`]: clip(100, [pose(1, 2), pose(0, 1), pose(2, 2), pose(0, 1)]),
  };
}

function hero(name, inks) {
  const fallen = stand('..CCCC....... .CLLCCC.CCC.. CCDsssDCLCCdd .CDkskDCCbCdd ..DsssDsDbD..', 0, inks);
  return { ...walker(name, HERO, inks), [`${name}-down`]: still(fallen) };
}

const slime = (width, height, lift = 0) =>
  cel()
    .oval(16, 30 - height - lift, width, height, (u, v) =>
      v > 0.55 ? '#2f7a56' : (u + 0.4) ** 2 + (v + 0.5) ** 2 < 0.07 ? '#e2f7b0' : '#63c25e',
    )
    .stamp(15, Math.round(29 - height - lift), 'k..k k..k');
const BAT = [
  'v............v vv...V..V...vv lvv..vvvv..vvl .lvvvyvvyvvvl. ..l.VvwwvV.l.. ......VV......',
  '.....V..V..... .....vvvv..... .vvvvyvvyvvvv. vvlvVvwwvVvlvv vl.l..VV..l.lv l............l',
];
const ROBE = Array(3).fill('vvvvyvvVVb .V.V.VV.V.');
const BOOTS = [
  '...ww....ww... ..www....www..',
  '..ww.....ww... .www..........',
  '...ww.....ww.. ..........www.',
];

function flame(phase, size) {
  const height = size * 2.6;
  return cel().fill((x, y) => {
    const up = (27 - y) / height;
    const sway = Math.sin(up * 5 - (phase * Math.PI) / 2) * up * size * 0.45;
    const heat = (up < 0.25 ? 0.6 + up * 1.6 : (1 - up) / 0.75) - Math.abs(x - 15.5 - sway) / size;
    return up >= 0 && heat > 0 && (heat > 0.62 ? 'w' : heat > 0.42 ? 'y' : heat > 0.2 ? 'a' : 'o');
  });
}

const slash = (phase) =>
  cel().fill((x, y) => {
    const [reach, turn] = [Math.hypot(x - 8, y - 15.5), Math.atan2(y - 15.5, x - 8)];
    const width = (7 - phase * 2) * Math.cos((turn - (phase - 1) * 0.45) * 1.15);
    return x > 8 && reach < 16 && reach > 16 - width && (reach > 14 ? 'w' : '#b4dcf0');
  });

const stone = (x, width) => STONE[x < 2 ? 3 : x > width - 3 ? 1 : 2];
const pillar = () =>
  cel()
    .box(11, 8, 10, 19, (x) => (x % 3 === 2 ? STONE[1] : stone(x, 10)))
    .box(9, 26, 14, 4, (x, y) => (y ? stone(x, 14) : STONE[3]))
    .box(9, 2, 14, 7, (x, y) => (y < 4 ? STONE[3] : y === 6 ? STONE[0] : stone(x, 14)));
const tomb = () =>
  cel()
    .box(9, 14, 14, 16, (x, y) =>
      y > 12 ? STONE[1] : y === 12 ? STONE[0] : x % 13 && y % 11 ? STONE[2] : STONE[3],
    )
    .box(15, 16, 2, 8, STONE[0])
    .box(12, 18, 8, 2, STONE[0]);
const hearth = () =>
  cel()
    .oval(16, 25, 13, 5.5, (u, v, x) => STONE[x % 5 ? 1 : 0])
    .oval(16, 22, 13, 5.5, (u, v, x, y) =>
      u * u + v * v > 0.5 ? STONE[(x + y) % 6 ? 3 : 2] : chance(x, y) > 0.7 ? 'd' : 'k',
    )
    .stamp(11, 20, 'bb.....nbb .bbnbbbb.. bbb..bbbnb');
const bars = () => cel().box(0, 10, 32, 24, (x, y) => (y % 8 === 2 ? 'G' : [null, 'g', 'G', null][x % 4]));
const door = (metal, shade) =>
  cel()
    .box(0, 11, 32, 21, (x, y) =>
      y % 12 === 3 ? metal : y % 12 === 4 ? shade : x % 4 === 3 ? 'd' : y ? 'b' : 'n',
    )
    .box(12, 17, 8, 9, (x, y) => (x === 7 || y === 8 ? shade : metal))
    .stamp(15, 19, 'kk kk k. k.');
const BOX = 'aaaaayyaaaaa abbbbkkbbbba abbbbyybbbba adddddddddda aaaaaaaaaaaa';

export function figureFiles() {
  const flames = (size) => ({ frames: [0, 1, 2, 3].map((phase) => flame(phase, size)), ms: 110 });
  const slimes = [slime(7, 4), slime(6, 5), slime(5, 6, 2), slime(6, 5)];
  const bats = BAT.map((art, i) => stand(art, 6 + i));
  const tags = {
    ...hero('hero0', { C: 'T', L: 't', D: 'V' }),
    ...hero('hero1', { C: 'a', L: 'y', D: 'b' }),
    ...walker('keeper', KEEPER, {}, [
      '.nbbbbbbd.b. ..dd..dd..b.',
      '.nbbbbbbd.b. .dd.......b.',
      '.nbbbbbbd.b. .......dd.b.',
    ]),
    ...walker('skeleton', SKELETON, { d: 'w' }),
    ...walker('mage', MAGE, {}, ROBE),
    ...walker('king', KING, {}, BOOTS),
    'slime-idle': clip(400, slimes.slice(0, 2)),
    'slime-run': clip(140, slimes),
    'bat-idle': clip(220, bats),
    'bat-run': clip(110, bats),
    flame: flames(3),
    fire: flames(5),
    blaze: flames(8),
    slash: { frames: [0, 1, 2, 3].map(slash), ms: 45, repeat: 1 },
    torch: still(stand('GggG .nb. .nb. GggG .bd.', 4)),
    banner: still(
      stand(
        'nnnnnnnnnn .rrrrrrrd. .rrrarrrd. .rraarrrd. .rraaarrd. .raayaard. .rayyyard. .rraaarrd. .rrrrrrrd. .rrr.rrrd. .rr...rrd.',
        1,
      ),
    ),
    brazier: still(stand('gooaaaaoog gggggggggG .GGGGGGGG. ...GgGG... ....gG.... ....gG.... ..ggGGGG..')),
    crystal: still(
      stand(
        '....w..... ...wtT.... ...wtT.... ...wtT..w. .w.wtT.wtT wtTwtT.wT. wtTttTwtT. .tTttTtT.. .GGGGGGGG.',
      ),
    ),
    urn: still(stand('.nnnnnn. .bddddb. ..nbbd.. .nnbbbd. nsnbbbbd naaaaaab nnbbbbbd .nbbbbd. ..bddd..')),
    bones: still(stand('.www....... wkwkw..g..g .www....ww. .g.g...g..g', 2)),
    pillar: still(pillar()),
    tomb: still(tomb()),
    hearth: still(hearth()),
    chest: still(stand(`.aaaaaaaaaa. annnnnnnnnna abbbbbbbbbba abbbbbbbbbba ${BOX}`)),
    'chest-open': still(
      stand(`.aaaaaaaaaa. adddddddddda adddddddddda aaaaaaaaaaaa akkkkkkkkkka akkkkkkkkkka ${BOX}`),
    ),
    door: { frames: [bars()], ms: 1000 },
    'door-silverKey': still(door('g', 'G')),
    'door-goldKey': still(door('y', 'a')),
    heart: clip(
      300,
      [2, 3].map((lift) => stand('.rr.rr. rprrrrr rrrrrrr .rrrrr. ..rrr.. ...r...', lift)),
    ),
    ember: clip(
      300,
      [3, 4].map((lift) =>
        stand('...o.... ..oao... .oayao.o .oaywaoo oaywwyao oaywwyao .oayyao. ..oooo..', lift),
      ),
    ),
    bolt: {
      frames: [3, 4].map((size) =>
        cel().oval(16, 22, size, size, (u, v) => (u * u + v * v < 0.4 ? 'w' : 'l')),
      ),
      ms: 80,
    },
  };
  return asepriteFiles('figures', tags, { x: 16, y: 26 });
}
