import {
  Circle,
  type Entity,
  Polygon,
  Rectangle,
  SortGroup,
  Text,
  Transform,
  type World,
  childOf,
  component,
  entity,
  i32,
} from 'tandem-engine';
import { Draggable } from 'tandem-engine/pointing';
import { rankOf, suitOf } from './rules';

export const Card = component('Card', { number: i32(), back: entity() });
export const SIZE = { width: 84, height: 116, radius: 9 };
const RANKS = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');

type Points = [number, number][];
const STEM: Points = [[0, 0], [-4, -11], [4, -11]]; // prettier-ignore
/** Spades, hearts, clubs and diamonds, as discs (x, y, radius) and polygons. */
// prettier-ignore
const SUITS: { discs: number[][]; polygons: Points[] }[] = [
  { discs: [[-4.6, -2, 5], [4.6, -2, 5]], polygons: [[[0, 11], [-8.4, 1.3], [0, -4], [8.4, 1.3]], STEM] },
  { discs: [[-4.8, 4, 5.4], [4.8, 4, 5.4]], polygons: [[[0, -10], [-8.9, 0.5], [0, 6], [8.9, 0.5]]] },
  { discs: [[0, 5.5, 5], [-5.2, -2, 5], [5.2, -2, 5], [0, 0, 3]], polygons: [STEM] },
  { discs: [], polygons: [[[0, 11], [-8, 0], [0, -11], [8, 0]]] },
];

export function spawnCard(world: World, number: number, at: { x: number; y: number }): Entity {
  const color = suitOf(number) % 2 ? '#d3304a' : '#1c2233';
  const face = Rectangle({ ...SIZE, color: '#fbf8f0', outline: 1 });
  const card = world.spawn(Card({ number }), Transform(at), face, SortGroup, Draggable);
  world.spawn(
    childOf(card),
    Transform({ x: -34, y: 42 }),
    Text({ text: RANKS[rankOf(number)], size: 23, color, anchorX: 0 }),
  );
  const { discs, polygons } = SUITS[suitOf(number)];
  for (const [x, y, scale] of [
    [25, 42, 0.85],
    [0, -12, 2.3],
  ]) {
    const pip = childOf(world.spawn(childOf(card), Transform({ x, y, scaleX: scale, scaleY: scale })));
    for (const [x, y, radius] of discs) world.spawn(pip, Transform({ x, y }), Circle({ radius, color }));
    for (const points of polygons) world.spawn(pip, Polygon({ points, color }));
  }
  const back = Rectangle({
    width: 76,
    height: 108,
    radius: 6,
    color: '#2f4f9e',
    outline: 3,
    outlineColor: '#7c9ae6',
  });
  world.set(card, Card, { back: world.spawn(childOf(card), back) });
  return card;
}
