import type { Facts, Setting } from '../facts';
import type { Harm } from '../needs';
import type { Finding, Use } from '../types';

export type CheckResult = Omit<Finding, 'id' | 'node'>;

/** What a check needed, and the server would not say. */
export class NotPermitted extends Error {}

/** One server, as a check sees it. Asking for what it does not permit throws, and the finding is `unknown`. */
export class ServerInfo {
  readonly facts: Facts;
  readonly uses: readonly Use[];

  constructor(facts: Facts, uses: readonly Use[]) {
    this.facts = facts;
    this.uses = uses;
  }

  info(field: string): string {
    return required(
      this.facts.info[field],
      field.startsWith('cluster_s') ? 'CLUSTER INFO' : `INFO (${field})`,
    );
  }

  config(setting: Setting): string {
    return required(this.facts.config[setting], `CONFIG GET ${setting}`);
  }
}

export function required<T>(fact: T | undefined, source: string): T {
  if (fact === undefined) throw new NotPermitted(source);
  return fact;
}

/** Checks by their ids. One that does not apply to the server gives nothing. */
export type Checks = Record<string, (server: ServerInfo) => CheckResult | undefined>;

export function ok(summary: string): CheckResult {
  return { level: 'ok', summary };
}

export function resultOf(harm: Harm, summary: string, risk: string, remedy: string): CheckResult {
  return harm === 'ok' ? ok(summary) : { level: harm, summary, risk, remedy };
}

export function warnIf(isBad: boolean): Harm {
  return isBad ? 'warn' : 'ok';
}

export function failIf(isBad: boolean): Harm {
  return isBad ? 'fail' : 'ok';
}
