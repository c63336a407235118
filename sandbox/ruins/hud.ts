import { type LocalWorld, type World, childOf, tag } from 'tandem-engine';
import {
  Anchor,
  Bar,
  Box,
  Button,
  Column,
  Label,
  Menu,
  Panel,
  TouchButton,
  TouchStick,
  wasActivated,
  widget,
} from 'tandem-engine/ui';
import { PLAYER_COLORS } from './looks';
import { Fighter, Gate, Guard, Quest, Restart, heroOf } from './state';

const Ending = tag('Ending');

export function spawnHud(world: World): void {
  const corner = childOf(
    world.spawn(Column({ align: 'start', gap: 6 }), Anchor({ at: 'top-left', margin: 12 })),
  );
  world.spawn(corner, Bar({ id: 'health' }), Box({ width: 150, height: 14 }));
  world.spawn(corner, Label({ id: 'goal', size: 16, outline: 2, align: 'left' }));
  world.spawn(corner, Label({ id: 'room', size: 13, outline: 2, align: 'left' }));
  world.spawn(TouchStick({ x: 'x', y: 'y' }), Anchor({ at: 'bottom-left', margin: 24 }));
  world.spawn(
    TouchButton({ action: 'strike', text: 'Strike' }),
    Anchor({ at: 'bottom-right', margin: 24, x: -70 }),
  );
  world.spawn(
    TouchButton({ action: 'jump', text: 'Jump' }),
    Anchor({ at: 'bottom-right', margin: 24, y: 70 }),
  );
}

function goal(world: World): string {
  const guards = world.query(Guard).length;
  if (world.resource(Quest).outcome !== 'playing') return '';
  if (world.query(Gate).some((gate) => !world.get(gate, Gate).open))
    return 'Push a crate onto the blue plate';
  return guards ? `Defeat the guards: ${guards} left` : 'Take the sunstone';
}

export function showHud(world: LocalWorld): void {
  const seat = world.localPlayers[0].player?.index;
  const hero = heroOf(world, seat);
  const { health, maxHealth } = hero ? world.get(hero, Fighter) : { health: 0, maxHealth: 1 };
  world.set(widget(world, 'health'), Bar, { value: health, max: maxHealth, color: PLAYER_COLORS[seat ?? 0] });
  world.set(widget(world, 'goal'), Label, { text: goal(world) });
  const { status, room } = world.net;
  const online = status === 'playing' ? `Room ${room}, ${world.players.length} of 2` : status;
  world.set(widget(world, 'room'), Label, { text: status === 'offline' ? '' : online });
}

export function showEnding(world: LocalWorld): void {
  const { outcome, seconds } = world.resource(Quest);
  const [shown] = world.query(Ending);
  if (outcome === 'playing') {
    if (shown) world.despawn(shown);
  } else if (!shown) {
    const menu = childOf(world.spawn(Ending, Menu, Panel, Anchor({ at: 'top', margin: 40 })));
    const hasWon = outcome === 'won';
    world.spawn(menu, Label({ text: hasWon ? 'The sunstone is yours' : 'You have fallen', size: 26 }));
    if (hasWon) world.spawn(menu, Label({ text: `It took ${Math.round(seconds)} seconds.`, muted: true }));
    world.spawn(menu, Button({ id: 'again', text: 'Play again', primary: true }));
  } else if (wasActivated(world, 'again')) world.localPlayers[0].send(Restart, {});
}
