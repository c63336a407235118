import type { IncomingMessage } from 'node:http';
import { BlockList, isIP, isIPv6 } from 'node:net';
import { Allowance } from '../net/limits';

/** Beyond this many, the addresses that were seen longest ago are forgotten. */
const MAX_ADDRESSES = 100_000;

const OWN_NETWORK = new BlockList();
for (const [network, bits] of [
  ['127.0.0.0', 8],
  ['10.0.0.0', 8],
  ['172.16.0.0', 12],
  ['192.168.0.0', 16],
] as const) {
  OWN_NETWORK.addSubnet(network, bits);
}
OWN_NETWORK.addAddress('::1', 'ipv6');
OWN_NETWORK.addSubnet('fc00::', 7, 'ipv6');

/** Who is asking. Only a proxy on the server's own network is believed about whom it passes on. */
export function addressOf({ socket, headers }: IncomingMessage): string {
  const forwarded = String(headers['x-forwarded-for'] ?? '')
    .split(',')
    .map((hop) => hop.trim());
  let address = socket.remoteAddress ?? '';
  while (
    isIP(address) &&
    OWN_NETWORK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4') &&
    isIP(forwarded.at(-1) ?? '')
  ) {
    address = forwarded.pop()!;
  }
  return address.replace(/^::ffff:(?=\d+\.)/, '');
}

/** How often each address has asked. */
export class AddressLimit {
  private readonly allowances = new Map<string, Allowance>();

  constructor(private readonly perMinute: number) {}

  /** Whether the address may ask once more. With -1, it gets one back. */
  take(address: string, amount = 1): boolean {
    const { allowances, perMinute } = this;
    const key = subscriberOf(address);
    const now = performance.now();
    const allowance = allowances.get(key) ?? new Allowance(perMinute / 60, perMinute, now);
    allowances.delete(key);
    if (allowances.set(key, allowance).size > MAX_ADDRESSES)
      allowances.delete(allowances.keys().next().value!);
    return allowance.take(amount, now);
  }
}

/** Of IPv6 the first 64 bits, since one subscriber has all the addresses that share those. */
export function subscriberOf(address: string): string {
  if (!isIPv6(address)) return address;
  const [head, tail] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = tail ? Array<string>(8 - head.length - tail.length).fill('0') : [];
  return [...head, ...zeros, ...(tail ?? [])]
    .slice(0, 4)
    .map((group) => parseInt(group, 16))
    .join();
}
