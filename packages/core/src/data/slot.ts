export const SLOT_COUNT = 16_384;

const NOT_ASCII = /[\u0080-\uffff]/;
const CRC16_TABLE: Uint16Array = /* @__PURE__ */ Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 8;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0);
  return crc;
});

/** The part of a key that decides its shard: its hash tag, or else all of it. */
export function hashTagOf(key: string): string {
  const open = key.indexOf('{');
  const close = open < 0 ? -1 : key.indexOf('}', open);
  return close > open + 1 ? key.slice(open + 1, close) : key;
}

/**
 * The Cluster slot of a key. The cluster-key-slot package is archived and disagrees with Redis
 * on a key that has an empty tag.
 */
export function slotOf(key: string): number {
  const tag = hashTagOf(key);
  // In Latin-1 each character is one byte, as in ASCII, which needs no conversion.
  const bytes = NOT_ASCII.test(tag) ? Buffer.from(tag).toString('latin1') : tag;
  let crc = 0;
  for (let at = 0; at < bytes.length; at++) {
    crc = ((crc << 8) ^ (CRC16_TABLE[(crc >> 8) ^ bytes.charCodeAt(at)] as number)) & 0xffff;
  }
  return crc % SLOT_COUNT;
}
