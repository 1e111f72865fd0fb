import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';

/** With a longer host name an owner would pass 64 bytes, and Redis would keep it in a slower form. */
const MAX_HOST_LENGTH = 30;
const INSTANCE = /^[\w-]{16}_([\da-z]+)_([\w-]*):/;

/** The end of a long name is kept too, since that is where replicas of one service differ. */
function shortHostName(): string {
  const name = hostname().replace(/[^\w-]/g, '_');
  return name.length > MAX_HOST_LENGTH ? `${name.slice(0, 11)}___${name.slice(-16)}` : name;
}

/** The process that an owner belongs to. An owner need not name one, and Redisson's never do. */
export function processOf(owner: string): { host: string; pid: number } | undefined {
  const [, pid, host] = INSTANCE.exec(owner) ?? [];
  if (pid === undefined || host === undefined) return undefined;
  return { host: host.replaceAll('_', '.'), pid: Number.parseInt(pid, 36) };
}

/** Names owners as `<instance>:<count>:<permits>`. The scripts read the first and last part. */
export class Owners {
  readonly instanceId: string = [
    randomBytes(12).toString('base64url'),
    process.pid.toString(36),
    shortHostName(),
  ].join('_');
  #count = 0;

  next(permits: number): string {
    return `${this.instanceId}:${(++this.#count).toString(36)}:${permits}`;
  }
}
