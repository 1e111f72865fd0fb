import type { Endpoint } from '../driver';

interface Lease {
  release(): unknown;
}

export interface RecoverableSentinel {
  readonly isOpen: boolean;
  /** The primary's address, while the client is connected to it. */
  getMasterNode(): Endpoint | undefined;
  acquire(): Promise<Lease>;
  on(event: 'topology-change', listener: (event: { type: string; node?: Endpoint }) => void): void;
}

/** The part of node-redis 5's sentinel client that finds the primary and connects to it. */
interface Discovery {
  observe(): Promise<unknown>;
  analyze(observed: unknown): { masterToOpen?: Endpoint };
  transform(analyzed: unknown): Promise<void>;
}

interface LeaseClass {
  create(options: unknown, discovery: Discovery, ...rest: unknown[]): Lease;
}

const CHECK_GAP_MS = 1000;

/** The client keeps it private, but passes it to the static `create` of each lease. */
async function discoveryOf(sentinel: RecoverableSentinel): Promise<Discovery | undefined> {
  const sample = await sentinel.acquire();
  await sample.release();
  let leaseClass = sample.constructor as unknown as LeaseClass;
  while (!Object.hasOwn(leaseClass, 'create')) leaseClass = Object.getPrototypeOf(leaseClass);
  const { create } = leaseClass;
  const seen = new WeakMap<Lease, Discovery>();
  const observer: LeaseClass['create'] = (options, discovery, ...rest) => {
    const lease = create(options, discovery, ...rest);
    seen.set(lease, discovery);
    return lease;
  };
  leaseClass.create = observer;
  try {
    const lease = await sentinel.acquire();
    await lease.release();
    return seen.get(lease);
  } finally {
    // Another package's copy of this code may have wrapped it meanwhile.
    if (leaseClass.create === observer) leaseClass.create = create;
  }
}

/**
 * node-redis 5 keeps connecting to a new primary that never answers, and ignores every later
 * failover meanwhile. This gives the function that moves it on to the primary that the Sentinels
 * name now. node-redis 6, which has `duplicate`, needs none.
 */
export function recoveryOf(sentinel: RecoverableSentinel): (() => void) | undefined {
  if ('duplicate' in sentinel) return undefined;
  const discovery = discoveryOf(sentinel).catch(() => undefined);
  let target: Endpoint | undefined;
  let nextCheckAt = 0;
  sentinel.on('topology-change', ({ type, node }) => {
    if (type !== 'MASTER_CHANGE') return;
    target = node;
    nextCheckAt = performance.now() + CHECK_GAP_MS;
  });

  async function moveOn(): Promise<void> {
    const found = await discovery;
    const before = target;
    const analyzed = found?.analyze(await found.observe());
    const next = analyzed?.masterToOpen;
    const isOutdated = next && (next.host !== target?.host || next.port !== target.port);
    if (isOutdated && target === before && sentinel.isOpen) await found?.transform(analyzed);
  }

  return () => {
    if (!target || performance.now() < nextCheckAt) return;
    nextCheckAt = performance.now() + CHECK_GAP_MS;
    // The calls that are waiting ask again, and report their own failure.
    moveOn().catch(() => undefined);
  };
}
