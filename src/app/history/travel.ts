// Going back in the running game. The page loads this when it is first needed.
import { checkOptions, describe, usageError } from '../../errors';
import type { InputEvent } from '../../frame/input';
import { type Review, type Rewind, type Travel, tickBefore } from '../../frame/travel';
import { clamp } from '../../math/scalar';
import type { Driver } from '../session/driver';
import { HeldControls } from './held-controls';
import { jump, seekWorker } from './jumps';
import type { Session } from '../session/session';

/** Does what a game has asked for, unless the page is already away from the present. */
export async function handleTravel(session: Session, travel: Travel): Promise<void> {
  if (session.link.driver || session.error) return;
  if (session.parts.online) return session.parts.report(session.parts.online.refusal('rewind or review'));
  if (travel.type === 'rewind') return rewind(session, travel);
  if (travel.type === 'seek')
    return jump(session, () => seekWorker(session, Math.max(travel.tick, session.link.recording.start)));
  // Whoever steps a paused game wants exactly those ticks, and a review changes nothing.
  if (session.paused) return;
  const { from, to, speed, skipControls } = travel;
  return review(session, { from, to, speed, skipControls });
}

export function checkSpeed(speed: number): number {
  if (Number.isFinite(speed) && speed > 0) return speed;
  throw usageError(`\`speed\` is ${describe(speed)}. Give a number above 0.`);
}

export async function review(session: Session, options: Review): Promise<void> {
  checkOptions('review', options, ['from', 'to', 'speed', 'skipControls']);
  const { from, to = Infinity, speed = 1, skipControls = [] } = options;
  if (!(Number.isInteger(from) && (Number.isInteger(to) || to === Infinity) && from <= to)) {
    throw usageError(
      `review() got the ticks ${describe(from)} to ${describe(to)}. Give whole numbers, in order.`,
    );
  }
  checkSpeed(speed);
  session.parts.online?.refuse('review');
  if (session.error) throw session.error;
  if (session.link.driver)
    throw usageError('review() cannot begin during another, or during a replay. Wait for its end.');

  const trip = new Trip(session, skipControls, speed);
  let present = 0;
  try {
    await jump(session, async () => {
      const { start } = session.link.recording;
      present = trip.present = session.link.tick;
      await seekWorker(session, clamp(from, start, present));
      trip.until = clamp(to, start, present);
    });
    await trip.over;
  } finally {
    await trip.comeBack(() => seekWorker(session, present));
  }
}

/** From a tick in the past, plays what was recorded after it, and then lets the game go on. */
export async function catchUp(session: Session): Promise<void> {
  const trip = new Trip(session, [], 1);
  trip.until = session.link.recording.end;
  await trip.over;
  await trip.comeBack();
}

async function rewind(session: Session, { controls, speed, spans }: Rewind): Promise<void> {
  const { input, handshake } = session.parts;
  const trip = new Trip(session, controls, 0);
  const ticksPerMs = (speed * handshake.tickRate) / 1000;
  try {
    const present = await session.pump.exclusively(async () => session.link.tick);
    let back = 0;
    for (
      let last = await new Promise(requestAnimationFrame);
      session.link.driver === trip && !session.error;
    ) {
      trip.hear(input.take(true));
      if (!trip.controls.any) break;
      const time = await new Promise(requestAnimationFrame);
      // As on the way forwards, a long gap is not made up for.
      if (!session.paused) back += Math.min((time - last) * ticksPerMs, handshake.maxCatchUp * speed);
      last = time;
      const tick = Math.max(
        tickBefore(spans ?? [[0, present]], Math.ceil(back)),
        session.link.recording.start,
      );
      if (tick < session.link.tick && session.link.driver === trip)
        await jump(session, () => seekWorker(session, tick));
    }
  } finally {
    await trip.comeBack();
  }
}

/** A visit to the game's own past, during which the player's input is watched and the page's messages wait. */
class Trip implements Driver {
  until = -1;
  present: number | undefined;
  readonly controls: HeldControls;
  readonly over: Promise<void>;
  end!: () => void;

  constructor(
    private readonly session: Session,
    controls: readonly string[],
    readonly speed: number,
  ) {
    this.over = new Promise((resolve) => (this.end = resolve));
    this.controls = new HeldControls(controls, session.parts.input.sent.correct([]));
    session.setDriver(this);
  }

  hear(input: readonly InputEvent[]): void {
    for (const event of input) this.controls.note(event);
    if (this.controls.tapped) this.end();
  }

  onReply: Driver['onReply'] = ({ frame }, ticks) => {
    // The page has had these before.
    if (ticks) frame.messages.length = 0;
  };

  onShown(tick: number): void {
    if (this.until >= 0 && tick >= this.until) this.end();
  }

  async comeBack(move?: () => Promise<void>): Promise<void> {
    const { session } = this;
    const leave = (): void => {
      if (session.link.driver === this) session.setDriver(undefined);
    };
    if (session.link.driver !== this || session.error || session.parts.signal.aborted) return leave();
    await jump(session, async () => {
      try {
        if (session.link.driver === this) await move?.();
      } finally {
        leave();
      }
    });
  }
}
