// The page that is shown during play: hearts, the goal, two buttons and the controls for thumbs.
import { type Entity, type LocalPlayer, Visibility, childOf } from 'tandem-engine';
import { Translated, translate } from 'tandem-engine/language';
import {
  Anchor,
  Bar,
  Box,
  Button,
  Column,
  Image,
  Label,
  Panel,
  Row,
  TouchButton,
  TouchStick,
  controlName,
  widget,
} from 'tandem-engine/ui';
import type { Action, View } from '../actions';
import { ICONS } from '../assets';
import { chartSize } from '../presentation/chart';
import { HERO_COLORS } from '../presentation/looks';
import { fullHealth } from '../rules/bag';
import { STATS } from '../rules/foes';
import { TALKING_DISTANCE } from '../rules/heroes';
import { nearest } from '../rules/places';
import { Door, Foe, Hero, Quest, standingHeroes, thingsOf } from '../rules/state';
import { ownHeroes } from '../viewer';
import type { Page } from './page';
import { keyNames } from './settings';
import { GOLD, icon } from './widgets';

export const hud: Page = {
  dependsOn: (world) => [world.query(Hero), fullHealth(world)],
  build(world) {
    const root = world.spawn();
    const onRoot = childOf(root);
    const room = world.input.viewport.width - chartSize(world).width - 40;
    const corner = world.spawn(
      onRoot,
      Column({ gap: 4, align: 'start' }),
      Anchor({ at: 'top-left', margin: 12 }),
    );
    for (const hero of world.query(Hero)) addHearts(world, corner, world.get(hero, Hero).player);
    const note = world.spawn(childOf(corner), Panel({ padding: 9 }), Box({ width: room < 330 ? room : 0 }));
    world.spawn(childOf(note), Label({ id: 'goal', size: 14, align: 'left', color: GOLD }), Translated);
    world.spawn(
      childOf(corner),
      Bar({ id: 'king', color: '#a06ae0', max: STATS.king.health }),
      Box({ width: Math.min(room, 220), height: 12 }),
    );

    const buttons = world.spawn(
      onRoot,
      Row({ gap: 6 }),
      Anchor({ at: 'top-right', margin: 12, y: -chartSize(world).height - 6 }),
    );
    for (const id of ['bag', 'pause'] as const) {
      const picture = icon(
        world,
        world.spawn(childOf(buttons), Button({ id }), Box({ width: 60, height: 44 })),
        id,
      );
      world.add(picture, Translated({ key: `titles.${id}` }));
    }

    world.spawn(onRoot, Label({ id: 'hint', size: 14, outline: 2 }), Anchor({ at: 'bottom', margin: 14 }));
    world.spawn(
      onRoot,
      TouchStick({ x: 'moveX', y: 'moveY', radius: 58 }),
      Anchor({ at: 'bottom-left', margin: 30 }),
    );
    const thumbs = [
      ['attack', 44, 0, 0],
      ['dash', 32, -96, -6],
      ['drink', 32, -4, 98],
    ] as const;
    for (const [action, radius, x, y] of thumbs)
      world.spawn(
        onRoot,
        TouchButton({ action, radius }),
        Translated({ key: `thumbs.${action}` }),
        Anchor({ at: 'bottom-right', margin: 26, x, y }),
      );
    return root;
  },
  update(world) {
    for (const hero of world.query(Hero)) {
      const { player, health } = world.get(hero, Hero);
      for (let heart = 0; heart < fullHealth(world); heart++)
        world.set(widget(world, `heart ${player} ${heart}`), Image, {
          frame: ICONS.indexOf(heart < health ? 'heart' : 'noHeart'),
        });
    }
    world.set(widget(world, 'goal'), Translated, { key: `goals.${goalOf(world)}` });
    const [king] = world.resource(Quest).isKingAwake ? thingsOf(world, 'king') : [];
    world.add(
      widget(world, 'king'),
      Visibility({ visible: !!king }),
      Bar({ value: king ? world.get(king, Foe).health : 0 }),
    );

    const talkers = world.localPlayers.filter((player) => canTalk(world, player));
    const attack = world
      .query(TouchButton)
      .find((thumb) => world.get(thumb, TouchButton).action === 'attack')!;
    world.set(attack, Translated, { key: talkers[0]?.index === 0 ? 'thumbs.talk' : 'thumbs.attack' });
    const hinted = world.resource(Quest).visited.length < 2 ? world.localPlayers : talkers;
    const text = world.input.device === 'touch' ? '' : describeControls(world, hinted);
    world.set(widget(world, 'hint'), Label, { text });
  },
};

function addHearts(world: View, parent: Entity, player: number): void {
  const row = world.spawn(childOf(parent), Row({ gap: 0, align: 'center' }));
  if (world.query(Hero).length > 1) {
    const spans = [{ text: String(player + 1), font: 'heading', size: 16, color: HERO_COLORS[player] }];
    world.spawn(childOf(row), Label({ spans, outline: 2 }), Box({ width: 22 }));
  }
  for (let heart = 0; heart < fullHealth(world); heart++)
    world.set(icon(world, row, 'heart'), Image, { id: `heart ${player} ${heart}` });
}

function goalOf(world: View): string {
  const { bag, isKingAwake, isKingSlain } = world.resource(Quest);
  const isShut = (key: string): boolean =>
    world.query(Door).some((door) => world.get(door, Door).key === key);
  if (world.players.some(({ away }) => away)) return 'away';
  const standing = standingHeroes(world);
  if (standing.length && standing.length < world.query(Hero).length)
    return ownHeroes(world).some((hero) => standing.includes(hero)) ? 'tend' : 'fallen';
  if (isKingSlain) return 'ember';
  if (isKingAwake || !isShut('goldKey')) return 'king';
  if (bag.includes('goldKey')) return 'goldDoor';
  if (!isShut('silverKey')) return 'goldKey';
  return bag.includes('silverKey') ? 'silverDoor' : 'silverKey';
}

function canTalk(world: View, { player }: LocalPlayer): boolean {
  const hero = standingHeroes(world).find((hero) => world.get(hero, Hero).player === player?.index);
  return !!hero && !!nearest(world, hero, thingsOf(world, 'keeper'), TALKING_DISTANCE);
}

/** A line for each player, with the keys or the buttons as they are bound now. */
function describeControls(world: View, players: readonly LocalPlayer[]): string {
  const names = keyNames(world);
  const lines = players.map((player) => {
    const { input } = player;
    const name = (action: Action, direction: 'positive' | 'negative' = 'positive'): string => {
      const controls = input.binding(action)[direction];
      const control = controls.find((one) => one.startsWith('Pad') === (input.device === 'gamepad'));
      return control ? (names[control] ?? controlName(control)) : '?';
    };
    const move = [name('moveY'), name('moveX', 'negative'), name('moveY', 'negative'), name('moveX')].join(
      ' ',
    );
    return translate(world, canTalk(world, player) ? 'hints.talk' : 'hints.play', {
      move,
      attack: name('attack'),
      dash: name('dash'),
      drink: name('drink'),
    });
  });
  return lines.join('\n');
}
