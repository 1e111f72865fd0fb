import { fingerprintOf } from '../fingerprint';

const MAX_KEY_LENGTH = 255;
/** A String of RFC 9651, with any parameters after it. */
const QUOTED = /^"((?:[^"\\]|\\["\\])*)"(?:;.*)?$/;

/** The key in an Idempotency-Key header, quoted or bare. Nothing if there is no sound one. */
export function parseKey(header: string = ''): string | undefined {
  const key = header.startsWith('"') ? QUOTED.exec(header)?.[1]?.replace(/\\(.)/g, '$1') : header;
  return key && key.length <= MAX_KEY_LENGTH ? key : undefined;
}

/** Equal for two bodies that say the same, whether or not a parser has read them. */
export function contentOf(body: unknown, contentType: string = ''): string {
  if (!Buffer.isBuffer(body)) return fingerprintOf(body);
  if (body.length === 0) return '';
  // A client draws a new boundary each time that it sends a form.
  const boundary = /^multipart\/.*boundary="?([^";]+)/i.exec(contentType)?.[1];
  if (boundary) return fingerprintOf(body.toString('latin1').split(`--${boundary}`));
  try {
    if (/[/+]json\b/i.test(contentType)) return fingerprintOf(JSON.parse(String(body)));
  } catch {
    // Refusing it is the handler's business.
  }
  return fingerprintOf(body);
}
