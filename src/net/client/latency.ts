import type { Transport } from '../transport';

/** Adds milliseconds to a transport's round trip, half each way. */
export function withLatency(transport: Transport, milliseconds: number): Transport {
  const later = (work: () => void): void => void setTimeout(work, milliseconds / 2);
  return {
    async join(request) {
      const ticket = await transport.join(request);
      return {
        ...ticket,
        open(listener) {
          let isOpen = true;
          const link = ticket.open({
            onMessage: (bytes) => later(() => isOpen && listener.onMessage(bytes)),
            onClose: () => later(() => isOpen && listener.onClose()),
          });
          return {
            send: (bytes) => later(() => link.send(bytes)),
            close() {
              isOpen = false;
              later(() => link.close());
            },
          };
        },
      };
    },
  };
}
