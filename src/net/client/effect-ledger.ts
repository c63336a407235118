import { isEqualData } from '../../ecs/plain-data';
import { confirmedEvents } from '../../frame/event-type';
import { groupBy } from '../../math/group-by';
import type { Effect } from '../../simulation/local/effects';

/** For how long an effect that was met, and then turned out not to happen, stands in for a like one that does. */
const STAND_IN_SECONDS = 0.2;

/** The page may act on a message in ways that nothing can undo. */
const waitsForServer = ({ kind, name }: Effect): boolean =>
  kind === 'message' || (kind === 'event' && confirmedEvents.has(name));

const exactKey = ({ kind, name, payload }: Effect): string => `${kind} ${name} ${JSON.stringify(payload)}`;

/** A corrected hit has another place and strength, and is still that hit. One for another side is not. */
const looseKey = ({ kind, name, payload }: Effect): string =>
  `${kind} ${name} ${JSON.stringify(payload, (_, value: unknown) => (typeof value === 'number' ? 0 : value))}`;

/** Sees to it that a viewer meets each effect once, however often its tick is run. */
export class EffectLedger {
  /** By tick, until it is confirmed. */
  private readonly ticks = new Map<number, { met: Effect[]; waiting: Effect[] }>();
  /** What was met for ticks that are being run again, and those ticks' effects now. */
  private undone: Effect[] = [];
  private fresh: Effect[] = [];
  private standIns: { readonly key: string; readonly until: number }[] = [];
  private due: Effect[] = [];

  constructor(private readonly tickRate: number) {}

  /** Takes a tick's effects, from its first run or from another. */
  note(tick: number, effects: readonly Effect[]): void {
    const before = this.ticks.get(tick)?.met ?? [];
    const met = effects.filter((effect) => !waitsForServer(effect));
    this.ticks.set(tick, { met, waiting: effects.filter(waitsForServer) });
    if (isEqualData(before, met)) return;
    this.undone = this.undone.concat(before);
    this.fresh = this.fresh.concat(met);
  }

  confirm(tick: number): void {
    this.due.push(...(this.ticks.get(tick)?.waiting ?? []));
    this.ticks.delete(tick);
  }

  /** For ticks that nobody watched: their sparks and sounds are over, but what waited for the server still counts. */
  forgetFresh(): void {
    this.fresh = [];
  }

  /** For a tick of which it will never be known whether it was predicted rightly. */
  forget(tick: number): void {
    this.ticks.delete(tick);
  }

  /** What the viewer has yet to meet. */
  take(tick: number): Effect[] {
    let { fresh, undone } = this;
    if (undone.length) [fresh, undone] = withoutPairs(fresh, undone);
    const until = tick + STAND_IN_SECONDS * this.tickRate;
    const standIns = [
      ...this.standIns.filter((standIn) => standIn.until >= tick),
      ...undone.map((effect) => ({ key: looseKey(effect), until })),
    ];
    const unused = groupBy(standIns, ({ key }) => key);
    if (standIns.length) fresh = fresh.filter((effect) => !unused.get(looseKey(effect))?.shift());
    const effects = [...this.due, ...fresh];
    Object.assign(this, { standIns: [...unused.values()].flat(), due: [], undone: [], fresh: [] });
    return effects;
  }
}

/** Both lists, without the effects that the other has just so. */
function withoutPairs(fresh: Effect[], undone: Effect[]): [Effect[], Effect[]] {
  const unpaired = groupBy(undone, exactKey);
  return [fresh.filter((effect) => !unpaired.get(exactKey(effect))?.pop()), [...unpaired.values()].flat()];
}
