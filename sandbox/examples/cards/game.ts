import { Camera, Rectangle, Transform, Visibility, type World, defineGame, math } from 'tandem-engine';
import { Clicked, DropZone, Dragged, Dropped, Hovered, Pointable, pointing } from 'tandem-engine/pointing';
import { Anchor, Box, Button, Label, ui, wasActivated, widget } from 'tandem-engine/ui';
import { Card, SIZE, spawnCard } from './card';
import { type Piles, Table, canPlay, deal, play, undo } from './rules';

const STOCK = { x: -104, y: -130 };
const WASTE = { x: 52, y: -130 };

function setup(world: World): void {
  world.spawn(Camera({ width: 800, height: 540, fit: 'expand', clearColor: '#14573f' }));
  const mat = { width: SIZE.width + 28, height: SIZE.height + 28, radius: 18, color: '#0003', outline: 2 };
  world.spawn(Transform({ ...WASTE, z: -1 }), Rectangle(mat), DropZone, Pointable({ cursor: 'default' }));
  for (let number = 0; number < 52; number++) spawnCard(world, number, STOCK);
  // Each has an anchor of its own, so that neither the screen's shape nor the message can move it into the way.
  const width = Box({ width: 116 });
  world.spawn(Button({ id: 'undo', text: 'Undo' }), width, Anchor({ at: 'bottom-left' }));
  world.spawn(Button({ id: 'deal', text: 'New deal' }), width, Anchor({ at: 'bottom-right' }));
  world.spawn(Label({ id: 'status' }), Anchor({ at: 'top', margin: 8 }));
  deal(world);
}

function takeTurn(world: World): void {
  const moves = [...world.events(Clicked), ...world.events(Dropped).filter(({ zone }) => zone)];
  for (const { entity } of moves) if (world.has(entity, Card)) play(world, world.get(entity, Card).number);
  if (wasActivated(world, 'undo') || world.input.justPressed('undo')) undo(world);
  if (wasActivated(world, 'deal')) deal(world);
}

function placeOf({ columns, stock, waste }: Piles, card: number): { x: number; y: number; z: number } {
  if (stock.includes(card)) return { ...STOCK, x: STOCK.x - stock.indexOf(card) * 3, z: stock.indexOf(card) };
  if (waste.includes(card)) return { ...WASTE, z: 20 + waste.indexOf(card) };
  const column = columns.findIndex((other) => other.includes(card));
  const row = columns[column].indexOf(card);
  return { x: (column - 3) * 104, y: 146 - row * 32, z: row };
}

/** Every card glides to where the table says that it is, so undoing needs no animation of its own. */
function showTable(world: World): void {
  const { piles, history } = world.resource(Table);
  const free = [piles.stock, ...piles.columns].map((pile) => pile.at(-1));
  for (const card of world.query(Card)) {
    const { number, back } = world.get(card, Card);
    const lit = (world.has(card, Dragged) || world.has(card, Hovered)) && canPlay(piles, number);
    world.set(card, Pointable, { enabled: free.includes(number) });
    world.set(card, Rectangle, { outline: lit ? 4 : 1, outlineColor: lit ? '#ffc233' : '#8f9690' });
    world.add(back!, Visibility({ visible: piles.stock.includes(number) }));
    if (world.has(card, Dragged)) continue;
    const [from, to] = [world.get(card, Transform), placeOf(piles, number)];
    world.set(card, Transform, {
      x: math.damp(from.x, to.x, 14, world.dt),
      y: math.damp(from.y, to.y, 14, world.dt),
      z: to.z,
    });
  }
  const zone = world.single(DropZone);
  const fits = world.query(Card, Dragged).some((card) => canPlay(piles, world.get(card, Card).number));
  world.set(zone, Rectangle, { outlineColor: fits && world.has(zone, Hovered) ? '#ffc233' : '#fff4' });

  const left = piles.columns.flat().length;
  const isStuck = !free.some((card) => card !== undefined && canPlay(piles, card));
  world.set(widget(world, 'status'), Label, {
    text: !left ? 'You won!' : `${left} left${isStuck ? ', and no move' : ''}`,
  });
  world.set(widget(world, 'undo'), Button, { disabled: !history.length });
}

export default defineGame({
  actions: { undo: ['KeyZ'] },
  plugins: [pointing(), ui()],
  setup,
  systems: [takeTurn, { run: showTable, atStart: true }],
});
