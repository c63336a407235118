// Turns a page into the engine's widgets.
import { type Entity, Sprite, Transform, Visibility, Volumes, childOf, tag } from 'tandem-engine';
import { animate, tweenTo } from 'tandem-engine/motion';
import { HitArea, Pointable } from 'tandem-engine/pointing';
import { Anchor, Box, Button, Column, Label, Menu, Panel, Row, Theme, Wrap } from 'tandem-engine/ui';
import type { PongView } from '../actions';
import { assets } from '../assets';
import { COLORS } from '../theme';
import { isInLiveMatch } from '../viewer';
import { CHOICES, type ChoiceName } from './choices';
import { type Line, pageOf } from './pages';
import { ICONS, Icon, Shown, WORDS } from './state';

/** What a page needs, in the UI's units. It is scaled to fit the canvas. */
const ROOM = { width: 500, height: 770 };
const [WIDTH, ROW_HEIGHT, GAP] = [460, 62, 12];
const ICON = { cell: 64, size: 36, box: 58 };
/** Milliseconds of round trip, below which a connection is good, and fair. */
const [GOOD_TRIP, FAIR_TRIP] = [90, 180];

/** CSS pixels that the page's own links take in each bottom corner. */
const CORNER = { width: 88, height: 34 };
/** CSS pixels below which a hint cannot be read. */
const SMALLEST_TEXT = 10;

/** For what a menu must not darken. */
const OVER_MENUS = Transform({ z: 1000 });

const Quality = tag('Quality');

export function setUpMenus(world: PongView): void {
  Object.assign(world.resource(Theme), {
    ...{
      fontSize: 19,
      controlHeight: ROW_HEIGHT,
      radius: 14,
      text: COLORS.text,
      mutedText: COLORS.dim,
    },
    ...{
      control: '#151a45',
      hovered: '#2b2670',
      pressed: '#0c1030',
      accent: '#5b4be0',
      accentText: COLORS.text,
      panel: COLORS.space,
      border: 'transparent',
    },
  });
  const corner = childOf(world.spawn(OVER_MENUS, Row({ gap: 0 }), Anchor({ at: 'top-right', margin: 2 })));
  for (const choice of ['changeView', 'record', 'pause', 'mute', 'fullscreen'] as const) {
    world.spawn(
      corner,
      Icon({ choice }),
      Box({ width: ICON.box, height: ICON.box }),
      choice === 'changeView' || choice === 'record'
        ? Label({ text: WORDS[choice], size: 17, muted: true })
        : Sprite({ image: assets.icons, width: ICON.size, regionWidth: ICON.cell, tint: COLORS.dim }),
      HitArea({ width: ICON.box, height: ICON.box }),
      Pointable({ consumes: true }),
      Visibility,
    );
  }
  world.spawn(Quality, Label({ size: 15, align: 'left' }), Anchor({ at: 'top-left', margin: 16 }));
}

/** Builds the page anew whenever what it says has changed. */
export function showPage(world: PongView): void {
  const shown = world.resource(Shown);
  const { width, height } = world.input.viewport;
  const scale = (world.resource(Theme).scale = Math.min(width / ROOM.width, height / ROOM.height));
  const hintSize = Math.max(15, Math.round(SMALLEST_TEXT / scale));
  const page = pageOf(world);
  // Several hints go between the page's links or, in a tall window, above them.
  const hintPlace = { width: 0, y: 0 };
  if (page.hints && page.hints.length > 1) {
    if (width > height) hintPlace.width = Math.max(Math.floor((width - 2 * CORNER.width) / scale), 0);
    else hintPlace.y = Math.ceil(CORNER.height / scale);
  }
  const description = JSON.stringify([page, hintSize, hintPlace]);
  if (description === shown.description) return;

  const isNew = page.name !== shown.page;
  const [oldMenu] = world.query(Menu);
  const oldFocus = !isNew && oldMenu && world.get(oldMenu, Menu).focus;
  const focusedId = oldFocus && world.get(oldFocus, Button).id;
  if (shown.root) world.despawn(shown.root);
  // It fades in from a glimmer, since what cannot be seen at all takes no input.
  const root = world.spawn(Visibility({ opacity: isNew ? 0.1 : 1 }));
  Object.assign(shown, { root, page: page.name, description });
  if (isNew) animate(world, root, tweenTo(Visibility, { opacity: 1 }, { seconds: 0.16 }), { unscaled: true });

  if (!page.lines.length) return;
  const menu = world.spawn(
    childOf(root),
    Menu({ modal: false, dim: page.dim ?? 0 }),
    Column({ gap: GAP }),
    Box({ width: WIDTH }),
    Anchor,
  );
  for (const line of page.lines) addLine(world, menu, line);
  if (page.hints) addHints(world, root, page.hints, hintSize, hintPlace);
  const focus = world.query(Button).find((button) => world.get(button, Button).id === focusedId);
  if (focus) world.set(menu, Menu, { focus });
}

/** On a ground of their own, since the court's line, the table's rail or a paddle may pass behind them. */
function addHints(
  world: PongView,
  root: Entity,
  hints: readonly string[],
  size: number,
  { width, y }: { width: number; y: number },
): void {
  const panel = world.spawn(
    childOf(root),
    OVER_MENUS,
    Panel({ padding: 6 }),
    Box({ width }),
    Wrap({ gap: 2, justify: 'center' }),
    Anchor({ at: 'bottom', margin: 4, y }),
  );
  // A tap here starts a match, as anywhere else on the title.
  world.set(panel, Pointable, { enabled: false });
  for (const hint of hints)
    world.spawn(childOf(panel), Label({ text: `\u00a0\u00a0${hint}\u00a0\u00a0`, size, muted: true }));
}

function addLine(world: PongView, menu: Entity, line: Line): void {
  if ('logo' in line)
    world.spawn(childOf(menu), Box({ height: 140 }), Sprite({ image: assets.logo, width: WIDTH }));
  else if ('text' in line) world.spawn(childOf(menu), Label(line));
  else {
    // Reaching over the gaps, it takes the taps that just miss a button, which would otherwise start a match.
    const gaps = HitArea({ width: WIDTH + 2 * GAP, height: ROW_HEIGHT + GAP });
    const row = childOf(
      world.spawn(childOf(menu), Row({ gap: GAP }), gaps, Pointable({ consumes: true, cursor: 'default' })),
    );
    for (const [id, text] of Object.entries(line.buttons))
      world.spawn(row, Button({ id, text }), Box({ width: 1, grow: 1 }));
  }
}

export function paintWidgets(world: PongView): void {
  for (const button of world.query(Button)) {
    const { isChosen } = CHOICES[world.get(button, Button).id as ChoiceName];
    world.set(button, Button, { primary: isChosen?.(world) ?? false });
  }
  for (const icon of world.query(Icon)) {
    const { choice } = world.get(icon, Icon);
    const isMuted = choice === 'mute' && !world.resource(Volumes).master;
    const cell = ICONS.findIndex((other) => other === choice);
    if (cell >= 0) world.set(icon, Sprite, { regionX: (cell + Number(isMuted)) * ICON.cell });
    world.set(icon, Visibility, { visible: choice !== 'pause' || world.resource(Shown).page === 'playing' });
  }

  const { status, roundTrip } = world.net;
  const [word, color] =
    roundTrip < GOOD_TRIP
      ? ['GOOD', '#6dffb0']
      : roundTrip < FAIR_TRIP
        ? ['FAIR', '#ffd76a']
        : ['POOR', '#ff7a7a'];
  const watches = isInLiveMatch(world) && !world.localPlayers[0].player ? 'WATCHING\n' : '';
  const text = status === 'playing' ? `${watches}${word}, ${Math.round(roundTrip / 5) * 5} MS` : '';
  world.set(world.single(Quality), Label, { text, color });
}
