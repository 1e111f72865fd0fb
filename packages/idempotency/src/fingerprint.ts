import { createHash } from 'node:crypto';
import { jsonCodec, Payloads } from '@x/redis-core';

const json = /* @__PURE__ */ new Payloads({}, jsonCodec);

export function digestOf(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('base64url');
}

/** Equal for values that differ only in the order of their fields. */
export function fingerprintOf(value: unknown): string {
  if (value === undefined) return '';
  if (ArrayBuffer.isView(value))
    return digestOf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  const plain: unknown = JSON.parse(json.encode('fingerprint', value) as string);
  return digestOf(JSON.stringify(plain, sortFields));
}

function sortFields(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
