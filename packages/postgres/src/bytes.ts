const BYTEA = 17;

/** A `bytea[]` parameter in binary form. As text it would be twice the size, and slow to make. */
export function byteaArray(texts: readonly (string | undefined)[]): Buffer {
  const size = texts.reduce((sum, text = '') => sum + 4 + Buffer.byteLength(text), 20);
  const buffer = Buffer.allocUnsafe(size);
  let at = 0;
  // One dimension, perhaps with nulls, of this type and length, that counts from 1.
  for (const field of [1, 1, BYTEA, texts.length, 1]) at = buffer.writeInt32BE(field, at);
  for (const text of texts) {
    const length = text === undefined ? -1 : buffer.write(text, at + 4);
    at = buffer.writeInt32BE(length, at) + Math.max(length, 0);
  }
  return buffer;
}
