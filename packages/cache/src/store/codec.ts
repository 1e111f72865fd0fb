import { devalueCodec } from '@x/redis-core';
import { isTree } from '../tree';

/** No text of devalue's starts with this. */
const JSON_MARK = '=';

function survivesJson(leaf: unknown): boolean {
  if (typeof leaf === 'number') return Number.isFinite(leaf) && !Object.is(leaf, -0);
  return typeof leaf === 'string' || typeof leaf === 'boolean' || leaf === null;
}

/** Like devalue, but stores plain data as JSON, which halves the largest cost of a hit: decoding. */
export const defaultCodec: typeof devalueCodec = {
  isBounded: true,
  stringify(value, spend) {
    let bytes = 0;
    const isPlain = isTree(value, (leaf) => {
      bytes += typeof leaf === 'string' ? leaf.length + 2 : 2;
      return survivesJson(leaf);
    });
    if (!isPlain) return devalueCodec.stringify(value, spend);
    spend?.(bytes);
    return JSON_MARK + JSON.stringify(value);
  },
  parse: (text) => (text[0] === JSON_MARK ? JSON.parse(text.slice(1)) : devalueCodec.parse(text)),
};
