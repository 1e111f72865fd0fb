import { randomBytes } from 'node:crypto';

/** Names owners as `<instance>:<count>:<permits>`. The scripts read the first and last part. */
export class Owners {
  readonly instanceId: string = randomBytes(12).toString('base64url');
  #count = 0;

  next(permits: number): string {
    return `${this.instanceId}:${(++this.#count).toString(36)}:${permits}`;
  }
}
