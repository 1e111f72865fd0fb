import {
  checkDuration,
  checkInteger,
  checkKnownOptions,
  checkOptions,
  invalidArgument,
  type OptionNames,
} from '@x/redis-core';
import type { Limits, Rule, TakeOptions } from './types';

/** What a call asks for, checked. */
export interface Charge {
  readonly cost: number;
  readonly rules: readonly Rule[];
  /** Equal for equal rules. */
  readonly rulesText: string;
  /** The cost and the rules, as take.lua reads them. */
  readonly text: string;
  /** The same for hot-take.lua, if there is one rule. */
  readonly hotArgs: readonly string[] | undefined;
}

const RULE_OPTIONS: OptionNames<Rule> = { limit: true, windowMs: true };
export const LIMITS_OPTIONS: OptionNames<Limits> = { ...RULE_OPTIONS, rules: true };

const MAX_RULES = 8;
/** The most that a RateLimit header can carry. */
const MAX_LIMIT: number = 1e15 - 1;

/** The charge of a call that has no options. */
export function defaultCharge(limits: Limits): Charge {
  return chargeFrom(1, checkRules(limits, undefined));
}

export function chargeOf(options: TakeOptions, usual: Charge): Charge {
  const { cost = 1, limit, windowMs, rules } = options;
  if (limit !== undefined || windowMs !== undefined || rules !== undefined) {
    const only = usual.rules.length === 1 ? usual.rules[0] : undefined;
    return chargeFrom(cost, checkRules(options, only));
  }
  return cost === 1 ? usual : chargeFrom(cost, usual.rules);
}

function chargeFrom(cost: number, rules: readonly Rule[]): Charge {
  checkInteger('cost', cost, { min: 1, max: Math.min(...rules.map(({ limit }) => limit)) });
  const rulesText = rules.map(({ limit, windowMs }) => `${limit} ${windowMs}`).join(' ');
  const hotArgs = rules.length > 1 ? undefined : rulesText.split(' ');
  if (cost > 1) hotArgs?.push(String(cost));
  return { cost, rules, rulesText, text: `${cost} ${rulesText}`, hotArgs };
}

/** `usual` fills in for a missing `limit` or `windowMs`. */
function checkRules({ limit, windowMs, rules }: Limits, usual: Rule | undefined): Rule[] {
  if (rules === undefined)
    return [checkRule('', limit ?? usual?.limit, windowMs ?? usual?.windowMs)];
  if (limit !== undefined || windowMs !== undefined)
    throw invalidArgument('rules', 'left out when limit or windowMs is given', rules);
  if (!Array.isArray(rules) || rules.length === 0 || rules.length > MAX_RULES)
    throw invalidArgument('rules', `a list of 1 to ${MAX_RULES} rules`, rules);
  const checked = Array.from(rules, (rule: Rule, n) => {
    checkKnownOptions('a rule', checkOptions(`rules[${n}]`, rule), RULE_OPTIONS);
    return checkRule(`rules[${n}].`, rule.limit, rule.windowMs);
  });
  const windows = checked.map((rule) => rule.windowMs);
  if (new Set(windows).size < windows.length)
    throw invalidArgument('rules', 'different in their windowMs', windows);
  return checked;
}

function checkRule(path: string, limit: unknown, windowMs: unknown): Rule {
  return {
    limit: checkInteger(`${path}limit`, limit, { min: 1, max: MAX_LIMIT }),
    windowMs: checkDuration(`${path}windowMs`, windowMs, { min: 1 }),
  };
}
