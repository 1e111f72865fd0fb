const RESERVED_IN_LAST_PART = /[%{}]/g;
const RESERVED = /[%{}:]/g;
const ESCAPES: Record<string, string> = { '%': '%25', '{': '%7B', '}': '%7D', ':': '%3A' };

function escapeAll(text: string, reserved: RegExp): string {
  return text.search(reserved) < 0 ? text : text.replace(reserved, (char) => ESCAPES[char] ?? char);
}

/** A name as a part of a key that a colon and another part follow. */
export function encodePart(name: string): string {
  return escapeAll(name, RESERVED);
}

/** A name that ends its key or its hash tag, where a colon is unambiguous and stays readable. */
export function encodeLastPart(name: string): string {
  return escapeAll(name, RESERVED_IN_LAST_PART);
}

/** The name that {@link encodeLastPart} was given. */
export function decodeLastPart(part: string): string {
  return part.replace(/%(25|7B|7D)/g, decodeURIComponent);
}
