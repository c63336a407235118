import type { Client, Room, SeatReservation } from '@colyseus/sdk';
import * as v from 'valibot';
import { MATCH_PATH } from '../../frame/dev-server';
import { BYTES, type Link, type LinkListener, Refusal, type Transport } from '../transport';

/** Long enough for a server to start; and on returning to a seat, for one to find out that another has died. */
const [JOIN_TIMEOUT_MS, RETURN_TIMEOUT_MS] = [40_000, 10_000];

const Answer = v.union([
  v.object({ problem: v.string(), final: v.boolean() }),
  v.object({
    room: v.string(),
    token: v.string(),
    seed: v.union([v.number(), v.string()]),
    reservation: v.custom<SeatReservation>((value) => typeof value === 'object' && value !== null),
  }),
]);

/** Asks a match server for a place over HTTP, and takes it over a Colyseus connection. */
export function colyseusTransport(server: URL, extras: { game?: string; credentials?: string }): Transport {
  const address = `${server.href.replace(/^ws/, 'http').replace(/\/$/, '')}${MATCH_PATH}`;
  return {
    async join(request) {
      // As plain text, which another origin takes without being asked first.
      const asking = fetch(`${address}/join`, {
        method: 'POST',
        body: JSON.stringify({ ...request, ...extras }),
        signal: AbortSignal.timeout(request.token ? RETURN_TIMEOUT_MS : JOIN_TIMEOUT_MS),
      });
      const [SdkClient, reply] = await Promise.all([
        loadClient(),
        asking.then((response) => response.json()).catch(() => null),
      ]);
      const answer = v.safeParse(Answer, reply);
      if (!answer.success)
        throw new Error(
          `No match server answers at ${server.host}, so the game cannot be played online there.`,
        );
      const { output } = answer;
      if ('problem' in output) throw output.final ? new Refusal(output.problem) : new Error(output.problem);
      const { reservation, ...admission } = output;
      return { ...admission, open: (listener) => connect(new SdkClient(address), reservation, listener) };
    },
  };
}

async function loadClient(): Promise<typeof Client> {
  // Within a try, bundlers let a game that has not installed the package build all the same.
  try {
    const { Client } = await import('@colyseus/sdk');
    if (Client) return Client;
  } catch {
    // The message below covers it.
  }
  throw new Refusal(
    'The code for playing online did not load. Check the connection, and that @colyseus/sdk is installed.',
  );
}

function connect(client: Client, reservation: SeatReservation, given: LinkListener): Link {
  let listener: LinkListener | undefined = given;
  let room: Room | undefined;
  const close = (): void => {
    listener = undefined;
    void room?.leave(false);
  };
  client.consumeSeatReservation(reservation).then(
    (joined) => {
      room = joined;
      // The match keeps seats by its own tokens, which also outlast a reload.
      room.reconnection.enabled = false;
      room.onMessage(BYTES, (bytes: Uint8Array) => listener?.onMessage(bytes));
      room.onLeave(() => listener?.onClose());
      if (!listener) close();
    },
    () => listener?.onClose(),
  );
  return { send: (bytes) => room?.sendBytes(BYTES, bytes), close };
}
