import { figure } from './rows.js';

const WIDTH = 840;
const MARGIN = 20;
const BARS = { left: 400, width: 300, height: 14 };
const ROW_HEIGHT = 36;
/** As many characters as fit left of the bars, and across the whole width. */
const LONGEST = { label: 56, heading: 110 };
/** Bars end at this multiple of the peer's figure. */
const LONGEST_BAR = 1.1;

// It brings its own background, since a site's theme need not be the system's.
const STYLE = `
svg { --paper: #fff; --ink: #1f2328; --faint: #59636e; --track: #e4e8ed; --met: #1a6fd4; --missed: #c4530a }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #e6edf3; --faint: #9aa4af; --track: #2a313b; --met: #58a6ff; --missed: #f59a4a }
}
text { font: 13px system-ui, sans-serif; fill: var(--ink) }
.heading { font-weight: 600 }
.note { font-size: 12px; fill: var(--faint) }
.paper { fill: var(--paper) } .track { fill: var(--track) } .target { fill: var(--ink) }
.met { fill: var(--met) } .missed { fill: var(--missed) }
`;

const escape = (text) => text.replace(/[&<>]/g, (character) => `&#${character.codePointAt(0)};`);
const shorten = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const text = (kind, x, y, content) => `<text class="${kind}" x="${x}" y="${y}">${escape(content)}</text>`;
const box = (kind, x, y, width, height) =>
  `<rect class="${kind}" x="${Math.round(x)}" y="${y}" width="${Math.ceil(width)}" height="${height}"/>`;

function bar({ ours, peer, unit, peerName, ratio, limit, met }, label, top) {
  const { left, width, height } = BARS;
  const verdict = met ? 'met' : 'missed';
  const figures = `${figure(ours)} ${unit}; ${peerName}: ${figure(peer)} ${unit}`;
  return [
    text('label', MARGIN, top + 12, shorten(label, LONGEST.label)),
    text('note', MARGIN, top + 27, shorten(figures, LONGEST.label)),
    box('track', left, top + 8, width, height),
    box(verdict, left, top + 8, Math.min(Math.max(ratio, 0), LONGEST_BAR) * width, height),
    box('target', left + limit * width - 1, top + 4, 2, height + 8),
    text(verdict, left + width * LONGEST_BAR + 8, top + 20, `${figure(ratio, 2)}${met ? '' : ' missed'}`),
  ];
}

/** An SVG of the rows whose target is to cost less than something else. */
export function drawChart(rows) {
  const parts = [
    text('heading', MARGIN, 28, "Tandem's cost as a share of the other's; shorter is better"),
    text('note', MARGIN, 46, 'The grey bar is the other, and the upright line is the target.'),
  ];
  let top = 56;
  let lastScene;
  for (const row of rows.filter(({ ratio, limit }) => ratio !== undefined && limit <= 1)) {
    const [scene, label = ''] = row.name.split(/: (.*)/);
    if (scene !== lastScene) {
      parts.push(text('heading', MARGIN, top + 22, shorten(scene, LONGEST.heading)));
      top += 30;
      lastScene = scene;
    }
    parts.push(...bar(row, label, top));
    top += ROW_HEIGHT;
  }
  const height = top + MARGIN / 2;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}">`,
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="8"/>`,
    ...parts,
    '</svg>\n',
  ].join('\n');
}
