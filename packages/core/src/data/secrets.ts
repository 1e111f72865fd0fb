/** Most plurals of "token", such as `maxTokens`, are counts. */
const SECRET_NAME =
  /pass(?:word|wd|phrase)|pwd|secret|authorization|credential|cookie|token(?!s|.?count)|(?:access|refresh|auth|api|bearer|session|csrf|device|push|\bid).?tokens|(?:api|access|private).?key|session.?id|jwt/i;
/**
 * A value after such a name: a list, a quoted text, or else the rest of the line. What follows the name
 * of a class such as TokenExpiredError is its message.
 */
const NAMED_SECRET = new RegExp(
  `((?:${SECRET_NAME.source})[\\w-]{0,64}(?<!Error)\\\\?["']?\\s{0,8}[:=]\\s{0,8})(?:\\[[^\\]]*|"(?:\\\\.|[^"])*"?|'(?:\\\\.|[^'])*'?|.*)`,
  'gi',
);
const HTTP_CREDENTIALS = /\b(Bearer|Basic) [\w.~+/=-]{12,}/g;
/** After a host, a number that a quote or a parameter follows is a port, whatever `@` comes later. */
const URL_PASSWORD =
  /(:\/\/[^\s:/@?#["]{0,256}:)(?!\d{1,5}(?:\\?["']|[?#][^\s@=]{0,256}=))[^\s/]{1,1024}@/g;

/**
 * Puts `***` for the passwords, tokens and keys in a text, and for any value whose field's `name` is that
 * of a secret. It does not look inside objects.
 */
export function withoutSecrets<Value>(value: Value, name = ''): Value | string {
  if (SECRET_NAME.test(name)) return '***';
  if (typeof value !== 'string') return value;
  return value
    .replace(URL_PASSWORD, '$1***@')
    .replace(HTTP_CREDENTIALS, '$1 ***')
    .replace(NAMED_SECRET, '$1***');
}
