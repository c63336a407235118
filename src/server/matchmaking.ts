import { ErrorCode, matchMaker } from '@colyseus/core';
import { type Admission, type JoinRequest, MATCH_GONE, Refusal } from '../net/transport';
import type { MatchRoom, Verdict } from './room';

/** `opener` stands for the address that asks. */
type Request = JoinRequest & { readonly opener: string };

export type Place = Admission & { readonly reservation: matchMaker.ISeatReservation };

const TRIES = 8;

/** Finds or makes a room for a request, in whichever process, and has it keep the seats. */
export class Matchmaking {
  /** Quick matches are made one at a time, or else a crowd would all be sent to one free seat. */
  private line: Promise<unknown> = Promise.resolve();

  place(game: string, request: Request, user: unknown): Promise<Place> {
    if (request.room !== undefined) return this.tryRooms(game, request, user);
    const placed = this.line.then(() => this.tryRooms(game, request, user));
    this.line = placed.catch(() => {});
    return placed;
  }

  private async tryRooms(game: string, request: Request, user: unknown): Promise<Place> {
    for (let tries = 1; tries <= TRIES; tries++) {
      // The open rooms may all have too few seats for the several players at one machine.
      const reservation = await reserve(game, request, tries === TRIES);
      const { roomId, sessionId } = reservation;
      const verdict: Verdict = await matchMaker.remoteRoomCall<MatchRoom>(roomId, 'admit', [
        sessionId,
        request,
        user,
      ]);
      if (verdict === 'taken') continue;
      if ('problem' in verdict) throw new Refusal(verdict.problem);
      return { ...verdict, reservation };
    }
    throw new Refusal('No match has seats for so many players. Join with fewer.');
  }
}

async function reserve(
  game: string,
  { build, room: code, token, opener }: Request,
  isLast: boolean,
): Promise<matchMaker.ISeatReservation> {
  if (code === undefined)
    return matchMaker[isLast ? 'create' : 'joinOrCreate'](game, { build, opener, open: true });
  if (!token) return matchMaker.joinOrCreate(game, { build, opener, code });
  return matchMaker.join(game, { build, code }).catch((error: { code?: number }) => {
    throw error.code === ErrorCode.MATCHMAKE_INVALID_CRITERIA ? new Refusal(MATCH_GONE) : error;
  });
}
