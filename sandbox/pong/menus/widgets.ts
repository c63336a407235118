import {
  type Color,
  type Entity,
  Layer,
  Rectangle,
  Sprite,
  Text,
  Transform,
  Visibility,
  Volumes,
  type World,
  childOf,
  math,
} from 'tandem-engine';
import { assets } from '../assets';
import { COLORS, footerY, isPhone } from '../theme';
import { COMMANDS, type CommandName } from './commands';
import { Button, Menu } from './state';

const ROW = { width: 460, height: 62, gap: 12 };
/** The order of the cells in icons.png. */
const ICONS = ['pause', 'fullscreen', 'mute', 'unmute'] as const;
const ICON_CELL = 64;

const LOOKS = {
  action: { color: '#0c1030d9', outlineColor: '#9d8cff66', ink: COLORS.text },
  focusedAction: { color: COLORS.text, outlineColor: COLORS.text, ink: COLORS.space },
  option: { color: '#0c1030d9', outlineColor: '#9d8cff33', ink: COLORS.dim },
  chosenOption: { color: '#2b2670e6', outlineColor: COLORS.accent, ink: COLORS.text },
  focusedOption: { color: '#5b4be0', outlineColor: COLORS.text, ink: COLORS.text },
};

/** Lays out one screen's widgets, as children of a root that takes them all away again. */
export class Page {
  readonly root: Entity;
  private readonly scale: number;
  private rows = 0;

  constructor(private readonly world: World) {
    // A phone's buttons are larger, to suit fingers.
    const scale = (this.scale = isPhone(world) ? 1.2 : 1);
    this.root = world.spawn(Layer({ name: 'ui' }), Transform({ scaleX: scale, scaleY: scale }), Visibility);
  }

  /** Dims the court. */
  veil(opacity: number): void {
    const size = { width: this.world.screen.width, height: this.world.screen.height };
    this.world.spawn(
      childOf(this.root),
      Rectangle({ ...size, color: COLORS.space }),
      Visibility({ opacity }),
    );
  }

  logo(y: number): void {
    const width = Math.min(620, this.world.screen.width / this.scale - 50);
    this.world.spawn(childOf(this.root), Transform({ y }), Sprite({ image: assets.logo, width }));
  }

  glow(y: number, color: string): void {
    const sprite = Sprite({
      image: assets.glow,
      width: 900,
      height: 300,
      tint: `${color}66`,
      blend: 'additive',
    });
    this.world.spawn(childOf(this.root), Transform({ y }), sprite);
  }

  /** Hints below the court. */
  footer(hints: string[]): void {
    this.label(
      footerY(this.world) / this.scale,
      hints.join('        '),
      isPhone(this.world) ? 17 : 15,
      COLORS.dim,
    );
  }

  label(y: number, text: string, size: number, color: Color = COLORS.text): void {
    this.world.spawn(
      childOf(this.root),
      Transform({ y }),
      Text({ font: assets.orbitron, text, size, color, letterSpacing: size / 10 }),
    );
  }

  /** One button, or several options side by side. */
  row(y: number, labels: Partial<Record<CommandName, string>>): void {
    const entries = Object.entries(labels) as [CommandName, string][];
    const pitch = (ROW.width + ROW.gap) / entries.length;
    const size = entries.length === 1 ? 24 : 18;
    entries.forEach(([command, text], column) => {
      this.world.spawn(
        childOf(this.root),
        Button({ command, row: this.rows }),
        Transform({ x: (column - (entries.length - 1) / 2) * pitch, y }),
        Rectangle({ width: pitch - ROW.gap, height: ROW.height, radius: 14, outline: 2 }),
        Text({ font: assets.orbitron, text, size, letterSpacing: size / 8 }),
      );
    });
    this.rows++;
  }

  /** Icons in the top right corner, from the edge inwards. */
  corner(...commands: ('pause' | 'fullscreen' | 'mute')[]): void {
    const { width, height } = this.world.screen;
    commands.forEach((command, i) => {
      this.world.spawn(
        childOf(this.root),
        Button({ command }),
        Transform({ x: width / 2 / this.scale - 44 - i * 68, y: height / 2 / this.scale - 27 }),
        Rectangle({ width: 68, height: 68, color: 'transparent' }),
        Sprite({ image: assets.icons, width: 36, regionWidth: ICON_CELL, tint: COLORS.dim }),
      );
    });
  }
}

export function paintButtons(world: World): void {
  for (const button of world.query(Button, Text)) {
    const { command, row } = world.get(button, Button);
    const focused = row === world.resource(Menu).row;
    const { ink, ...paint } = lookOf(COMMANDS[command].isChosen?.(world), focused);
    world.set(button, Rectangle, paint);
    world.set(button, Text, { color: ink });
  }
  for (const button of world.query(Button, Sprite)) {
    const { command } = world.get(button, Button);
    const icon = command === 'mute' && !world.resource(Volumes).master ? 'unmute' : command;
    world.set(button, Sprite, { regionX: ICONS.findIndex((name) => name === icon) * ICON_CELL });
  }
}

function lookOf(chosen: boolean | undefined, focused: boolean): typeof LOOKS.action {
  if (chosen === undefined) return focused ? LOOKS.focusedAction : LOOKS.action;
  if (chosen) return focused ? LOOKS.focusedOption : LOOKS.chosenOption;
  return focused ? { ...LOOKS.option, outlineColor: COLORS.dim } : LOOKS.option;
}

/** In unscaled time, which goes on while the match is paused. */
export function fadeInPage(world: World): void {
  const root = world.resource(Menu).root!;
  const opacity = math.moveTowards(world.get(root, Visibility).opacity, 1, world.unscaledDt * 6);
  world.set(root, Visibility, { opacity });
}
