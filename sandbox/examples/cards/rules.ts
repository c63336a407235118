import { type World, data, resource } from 'tandem-engine';

/** A card is a number from 0 to 51. The last of each pile lies on top. */
export interface Piles {
  columns: number[][];
  stock: number[];
  waste: number[];
}

/** Undo is a list of earlier tables. It is state like the rest, so it is saved and replayed too. */
export const Table = resource('Table', {
  piles: data<Piles>({ columns: [], stock: [], waste: [] }),
  history: data<Piles[]>([]),
});

export const rankOf = (card: number): number => card % 13;
export const suitOf = (card: number): number => Math.floor(card / 13);

export function deal(world: World): void {
  const stock = world.random.shuffle(Array.from({ length: 52 }, (_, card) => card));
  const columns = Array.from({ length: 7 }, () => stock.splice(0, 5));
  Object.assign(world.resource(Table), { piles: { columns, waste: stock.splice(0, 1), stock }, history: [] });
}

/** A column's top card fits on one that is a rank above or below it; kings and aces meet. The stock's always does. */
export function canPlay({ columns, stock, waste }: Piles, card: number): boolean {
  const gap = Math.abs(rankOf(card) - rankOf(waste.at(-1)!));
  return (
    stock.at(-1) === card || (columns.some((column) => column.at(-1) === card) && (gap === 1 || gap === 12))
  );
}

export function play(world: World, card: number): void {
  const { piles, history } = world.resource(Table);
  if (!canPlay(piles, card)) return;
  history.push(structuredClone(piles));
  [piles.stock, ...piles.columns].find((pile) => pile.at(-1) === card)!.pop();
  piles.waste.push(card);
}

export function undo(world: World): void {
  const table = world.resource(Table);
  table.piles = table.history.pop() ?? table.piles;
}
