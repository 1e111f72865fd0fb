import { hash } from 'node:crypto';
import {
  checkDuration,
  checkInteger,
  checkKnownOptions,
  checkOptions,
  invalidArgument,
  type OptionNames,
} from '@x/redis-core';
import type { BloomOptions } from '../types';

export interface BloomSettings {
  readonly bits: number;
  readonly hashes: number;
  readonly maxAgeMs: number;
}

const OPTIONS: OptionNames<BloomOptions> = { capacity: true, errorRate: true, maxAgeMs: true };
const HEADER_BYTES = 64;
/** 128 MiB. The last step of a rebuild passes over all of it in one command. */
const MAX_BITS: number = 2 ** 30;

export function bloomSettingsOf(options: BloomOptions): BloomSettings {
  checkKnownOptions('bloom', checkOptions('bloom', options), OPTIONS);
  const { capacity, errorRate = 0.01, maxAgeMs = 86_400_000 } = options;
  if (typeof errorRate !== 'number' || !(errorRate >= 1e-9 && errorRate < 1)) {
    throw invalidArgument('bloom.errorRate', 'a fraction from 1e-9 to below 1', errorRate);
  }
  const bitsPerKey = -Math.log(errorRate) / Math.LN2 ** 2;
  checkInteger('bloom.capacity', capacity, { min: 1, max: Math.floor(MAX_BITS / bitsPerKey) });
  return {
    bits: Math.ceil((capacity * bitsPerKey) / 64) * 64,
    hashes: Math.max(Math.round(bitsPerKey * Math.LN2), 1),
    maxAgeMs: checkDuration('bloom.maxAgeMs', maxAgeMs, { min: 1, max: Infinity }),
  };
}

/** A filter that is built in memory, byte for byte as lua/bloom/shared.lua reads it. */
export class Bitmap {
  readonly header: string;
  readonly bytes: Buffer;
  readonly #settings: BloomSettings;

  constructor(settings: BloomSettings, builder: string) {
    this.#settings = settings;
    this.header = `1|${settings.bits}|${settings.hashes}|${builder}|`;
    this.bytes = Buffer.alloc(HEADER_BYTES + settings.bits / 8);
    this.bytes.write(this.header);
  }

  add(key: string): void {
    const { bits, hashes } = this.#settings;
    const digest = hash('sha1', key);
    let at = Number.parseInt(digest.slice(0, 12), 16) % bits;
    let step = Number.parseInt(digest.slice(12, 24), 16) % bits;
    for (let round = 1; round <= hashes; round++) {
      const index = HEADER_BYTES + (at >>> 3);
      // Redis counts a byte's bits from the highest.
      this.bytes[index] = (this.bytes[index] as number) | (0x80 >> (at & 7));
      at = (at + step) % bits;
      step = (step + round) % bits;
    }
  }
}
