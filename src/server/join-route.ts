import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import * as v from 'valibot';
import { describe, messageOf } from '../errors';
import { readRoomCode } from '../frame/room-code';
import { OTHER_BUILD, Refusal } from '../net/transport';
import { cleanName } from '../simulation/local/local-player';
import { MAX_PLAYERS } from '../systems/core/players/declarations';
import { AddressLimit, addressOf, subscriberOf } from './addresses';
import type { HostedGame } from './hosted-game';
import { Matchmaking, type Place } from './matchmaking';
import { type RoomSetup, SERVER_FULL, TOO_MANY_ROOMS } from './room';

const MAX_BODY_BYTES = 16_384;
const FREE_RETURNS_PER_MINUTE = 10;
const TOO_OFTEN = 'This address has asked to join too often. Wait a minute.';

const Body = v.object({
  game: v.optional(v.string()),
  build: v.string(),
  room: v.optional(v.string()),
  token: v.optional(v.string()),
  names: v.pipe(v.array(v.string()), v.maxLength(MAX_PLAYERS)),
  credentials: v.optional(v.string()),
});

/** Answers the one HTTP request of a match server, which asks for a place. There is none that lists rooms. */
export class JoinRoute {
  private readonly matchmaking = new Matchmaking();
  private readonly limit: AddressLimit;
  /** By token. */
  private readonly returns = new AddressLimit(FREE_RETURNS_PER_MINUTE);

  constructor(
    private readonly games: readonly HostedGame[],
    private readonly options: RoomSetup['options'],
  ) {
    this.limit = new AddressLimit(options.joinsPerMinute ?? 60);
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, body: object): void => {
      const headers = {
        'content-type': 'application/json',
        'access-control-allow-origin': '*',
        'cache-control': 'no-store',
      };
      response.writeHead(status, headers).end(JSON.stringify(body));
    };
    const address = addressOf(request);
    if (!this.limit.take(address)) return send(429, { problem: TOO_OFTEN, final: false });
    try {
      send(200, await this.place(await readBody(request), address));
    } catch (error) {
      const problem = messageOf(error);
      if (error instanceof Refusal || problem === OTHER_BUILD) return send(403, { problem, final: true });
      if (problem === SERVER_FULL || problem === TOO_MANY_ROOMS) return send(503, { problem, final: false });
      this.options.onError(error);
      send(500, { problem: 'The server could not start the match. Try again later.', final: false });
    }
  }

  private async place(body: v.InferOutput<typeof Body>, address: string): Promise<Place> {
    const { build, token, credentials } = body;
    const game = this.findGame(body);
    const room = body.room === undefined ? undefined : readRoomCode(body.room);
    if (body.room !== undefined && !room) {
      throw new Refusal(`${describe(body.room)} is not a room's code. Give up to 32 letters and digits.`);
    }
    const names = body.names.map(cleanName);
    const user = await this.admit({ game: game.name, room, names, credentials, address });
    const place = await this.matchmaking.place(
      game.name,
      { build, room, token, names, opener: subscriberOf(address) },
      user,
    );
    // Returning to one's own seat is no guess, but each return costs a snapshot.
    if (place.token === token && this.returns.take(token)) this.limit.take(address, -1);
    return place;
  }

  /** Without a name, the build tells which game it is. */
  private findGame({ game: name, build }: v.InferOutput<typeof Body>): HostedGame {
    const named = this.games.filter((game) => (name ?? game.name) === game.name);
    const game = named.find((other) => other.build === build);
    if (game) return game;
    throw new Refusal(
      named.length ? OTHER_BUILD : `The server has no game named ${describe(name)}. Check \`online.game\`.`,
    );
  }

  private async admit(
    applicant: Parameters<NonNullable<RoomSetup['options']['admit']>>[0],
  ): Promise<unknown> {
    let user: unknown;
    try {
      user = await this.options.admit?.(applicant);
    } catch (error) {
      throw new Refusal(messageOf(error));
    }
    if (user === false) throw new Refusal('The server has not let you in.');
    return user;
  }
}

async function readBody(request: IncomingMessage): Promise<v.InferOutput<typeof Body>> {
  try {
    // Node holds a body to the length that it declares.
    if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) throw new RangeError();
    return v.parse(Body, JSON.parse(await text(request)));
  } catch {
    throw new Refusal(
      `A request to join is JSON of up to ${MAX_BODY_BYTES} bytes, as the game's own page sends it.`,
    );
  }
}
