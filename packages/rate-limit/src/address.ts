import { isIPv6 } from 'node:net';
import { invalidArgument } from '@x/redis-core';

/**
 * The id to count a client's address by: without the port that some proxies add, and for IPv6 its /56
 * network, since one subscriber has all of that.
 */
export function addressKey(address: string | undefined): string {
  if (typeof address !== 'string') throw invalidArgument('address', 'an IP address', address);
  const host = isIPv6(address) ? address : address.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  if (!isIPv6(host)) return host;
  const [a = 0, b = 0, c = 0, d = 0, e, f, g = 0, h = 0] = groupsOf(host);
  const isMappedIpv4 = a + b + c + d === 0 && e === 0 && f === 0xffff;
  // A NAT64 gateway puts every IPv4 client into the one network 64:ff9b::/96.
  const isNat64 = a === 0x64 && b === 0xff9b && c + d === 0 && e === 0 && f === 0;
  if (isMappedIpv4 || isNat64) return [g >> 8, g & 255, h >> 8, h & 255].join('.');
  return `${[a, b, c, d & 0xff00].map((group) => group.toString(16)).join(':')}::/56`;
}

function groupsOf(address: string): number[] {
  // URL turns a dotted ending into hex, and knows no zone such as `%eth0`.
  const canonical = new URL(`http://[${address.split('%')[0]}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split('::').map((half) => (half ? half.split(':') : []));
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return [...head, ...zeros, ...tail].map((group) => Number.parseInt(group, 16));
}
