import { types } from 'node:util';
import type { Codec } from './payloads';

/** What JSON would lose, and the path to it. */
type Loss = [what: string, path: string];

function lossIn(value: unknown, ancestors: object[]): Loss | undefined {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return undefined;
    case 'number':
      return Number.isFinite(value) ? undefined : [String(value), ''];
    case 'object':
      return value === null ? undefined : lossInObject(value, ancestors);
    default:
      return [value === undefined ? 'undefined' : `a ${typeof value}`, ''];
  }
}

function lossInObject(value: object, ancestors: object[]): Loss | undefined {
  if (ancestors.includes(value)) return ['a cycle', ''];
  if (types.isDate(value)) return Number.isNaN(+value) ? ['an invalid Date', ''] : undefined;
  ancestors.push(value);
  const loss = lossInMembers(value as Record<string, unknown>, ancestors);
  ancestors.pop();
  return loss;
}

function lossInMembers(value: Record<string, unknown>, ancestors: object[]): Loss | undefined {
  if (typeof value.toJSON === 'function' && !Buffer.isBuffer(value)) {
    return lossIn(value.toJSON(), ancestors);
  }
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const loss = lossIn(value[index], ancestors);
      if (loss) return [loss[0], `[${index}]${loss[1]}`];
    }
    return undefined;
  }
  if (value.constructor !== Object) {
    const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (kind !== 'Object') return [`of type ${kind}`, ''];
  }
  for (const name in value) {
    // An absent field and an undefined one read the same.
    const loss = value[name] === undefined ? undefined : lossIn(value[name], ancestors);
    if (loss) return [loss[0], `.${name}${loss[1]}`];
  }
  return undefined;
}

/** JSON that refuses what it would drop, empty or turn into null. A Date becomes its ISO text. */
export const jsonCodec: Codec = {
  stringify(value) {
    const loss = lossIn(value, []);
    if (!loss) return JSON.stringify(value);
    throw new Error(
      `value${loss[1]} is ${loss[0]}, which JSON cannot hold. Convert it to text, a number, an array or a plain object, or pass a codec such as devalue.`,
    );
  },
  parse: (text) => JSON.parse(text),
};
