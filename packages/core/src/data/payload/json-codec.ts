import { types } from 'node:util';
import type { BoundedCodec, Spend } from './payloads';

type Plain =
  | string
  | number
  | boolean
  | null
  | undefined
  | readonly Plain[]
  | { readonly [name: string]: Plain };
type UnlessMethod<Name, Value> = unknown extends Value
  ? Name
  : Value extends (...args: never) => unknown
    ? never
    : Name;

/** What JSON gives back for a value: a Date has become text, and an instance has lost its methods. */
export type FromJson<Value> = unknown extends Value
  ? Value
  : Value extends Plain
    ? Value
    : Value extends { toJSON(): infer Json }
      ? FromJson<Json>
      : Value extends readonly unknown[]
        ? { [Index in keyof Value]: FromJson<Value[Index]> }
        : Value extends object
          ? { [Name in keyof Value as UnlessMethod<Name, Value[Name]>]: FromJson<Value[Name]> }
          : Value;

/** Options under which values go through JSON and no schema. */
export interface AsJson {
  codec?: undefined;
  schema?: undefined;
}

/** What JSON would lose, and the path to it. */
type Loss = [what: string, path: string];

/** `this.#cents`, or what TypeScript, Babel and esbuild make of it for an older target. */
const PRIVATE_FIELD = /\.#[\w$]+(?![\w$(])|[pP]rivate(Field(Set|Init)|Add)/;

function lossIn(value: unknown, ancestors: object[], spend: Spend): Loss | undefined {
  spend(typeof value === 'string' ? value.length + 2 : 1);
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return undefined;
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : [String(value), ''];
  if (typeof value !== 'object')
    return [value === undefined ? 'undefined' : `a ${typeof value}`, ''];
  if (ancestors.includes(value)) return ['a cycle', ''];
  ancestors.push(value);
  const loss = lossInObject(value as Record<string, unknown>, ancestors, spend);
  ancestors.pop();
  return loss;
}

function lossInObject(
  value: Record<string, unknown>,
  ancestors: object[],
  spend: Spend,
): Loss | undefined {
  if (typeof value.toJSON === 'function' && !Buffer.isBuffer(value)) {
    if (types.isDate(value)) return Number.isNaN(+value) ? ['an invalid Date', ''] : undefined;
    return lossIn(value.toJSON(), ancestors, spend);
  }
  if (Array.isArray(value)) {
    spend(value.length);
    for (let index = 0; index < value.length; index++) {
      const loss = lossIn(value[index], ancestors, spend);
      if (loss) return [loss[0], `[${index}]${loss[1]}`];
    }
    return undefined;
  }
  const hidden = Object.getPrototypeOf(value) !== Object.prototype && hiddenStateOf(value);
  if (hidden) return [hidden, ''];
  for (const name in value) {
    // An absent field and an undefined one read the same.
    if (value[name] === undefined) continue;
    spend(name.length + 3);
    const loss = lossIn(value[name], ancestors, spend);
    if (loss) return [loss[0], `.${name}${loss[1]}`];
  }
  return undefined;
}

/** JSON keeps only an instance's own, enumerable fields. */
function hiddenStateOf(value: object): string | undefined {
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (kind !== 'Object') return `of type ${kind}`;
  const { length: fields } = Object.keys(value);
  const hidden = `a ${value.constructor?.name} with private fields, getters or inherited data`;
  if (fields < Object.getOwnPropertyNames(value).length) return hidden;
  // The last prototype is the Object.prototype of some realm.
  for (
    let each = Object.getPrototypeOf(value);
    each && Object.getPrototypeOf(each);
    each = Object.getPrototypeOf(each)
  ) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(each));
    const hides = members.some(([name, { get, value: member }]) => {
      if (name === 'constructor') return PRIVATE_FIELD.test(String(member));
      return get !== undefined || typeof member !== 'function' || fields === 0;
    });
    if (hides) return hidden;
  }
  return undefined;
}

/** JSON that refuses what it would drop, empty or turn into null. A Date becomes its ISO text. */
export const jsonCodec: BoundedCodec = {
  isBounded: true,
  stringify(value, spend = () => undefined) {
    const loss = lossIn(value, [], spend);
    if (!loss) return JSON.stringify(value);
    throw new Error(
      `value${loss[1]} is ${loss[0]}, which JSON cannot hold. Convert it to text, a number, an array or a plain object, give it a toJSON method, or pass a codec such as devalue.`,
    );
  },
  parse: (text) => JSON.parse(text),
};
