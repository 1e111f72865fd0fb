import type { OptionNames } from '../data/arguments';
import type { Durability } from './durability';

/** Options that mean the same in every package. */
export interface SharedOptions {
  /** Starts every key and channel, after the client's own `keyPrefix`. Default `xr:`. */
  prefix?: string | undefined;
  /** The deadline for one Redis call, retries included, in milliseconds. Default 5000. */
  commandTimeoutMs?: number | undefined;
  /** Write to a server that may evict or lose the data, in place of UNSAFE_SERVER. Default `false`. */
  allowDataLoss?: boolean | undefined;
  /**
   * Receives background failures. Each of ours has a `code`, and one of your own, as from a loader,
   * arrives unchanged. Default `process.emitWarning`, once in ten seconds for each code.
   */
  onError?: ((error: Error & { code?: string | undefined }) => void) | undefined;
}

export interface DurableOptions extends SharedOptions {
  /**
   * What must hold a write before it succeeds. Default `'auto'`: the replicas that the primary has.
   * With `false` the primary's word is enough, and a failover can undo the write.
   */
  durability?: Durability | 'auto' | false | undefined;
}

export const SHARED_OPTIONS: OptionNames<SharedOptions> = {
  prefix: true,
  commandTimeoutMs: true,
  allowDataLoss: true,
  onError: true,
};

export const DURABLE_OPTIONS: OptionNames<DurableOptions> = { ...SHARED_OPTIONS, durability: true };
