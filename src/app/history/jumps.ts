// Taking a running game's worker to another state.
import type { TandemError } from '../../errors';
import type { Recording } from '../../frame/recording';
import { hideError } from '../overlays/panels';
import type { Session } from '../session/session';

/** Has `move` take the worker to another state, and goes on from there, also after an error. */
export async function jump(session: Session, move: () => Promise<unknown>): Promise<void> {
  const { client, input, options } = session.parts;
  session.parts.online?.refuse('load, restore, seek, replay or be edited');
  let moved = false;
  const before = async (): Promise<void> => {
    await move();
    moved = session.link.travelled = true;
    if (session.error) hideError(options.canvas, session.error);
    session.error = undefined;
    input.correct(await client.call('devices'));
  };
  await session.pump.step(0, before).catch((error: unknown) => {
    if (moved) session.fail(error);
    throw error;
  });
  session.updateClock();
  await session.completePicture(session.parts.timeout);
}

/** A `jump` to a state with which a new recording begins. */
export function rebase(session: Session, move: () => Promise<Recording>): Promise<void> {
  return jump(session, async () => {
    session.link.recording = await move();
    session.setDriver(undefined);
  });
}

/** For a `jump`. Unless the tick is refused, an error leaves the world midway. */
export async function seekWorker(session: Session, tick: number): Promise<void> {
  await session.parts.client.call('seek', tick).catch((error: TandemError) => {
    if (error.code !== 'usage') session.fail(error);
    throw error;
  });
}

/** For exclusive work on the game's real state, while the screen may be showing a stretch of its past. */
export async function atPresent<T>(session: Session, work: () => Promise<T>, thenReturn = true): Promise<T> {
  const present = session.link.driver?.present;
  if (present === undefined) return work();
  await seekWorker(session, present);
  return work().finally(() => thenReturn && seekWorker(session, session.link.tick));
}
