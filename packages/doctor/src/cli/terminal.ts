import { styleText } from 'node:util';

const STEERING = /[\p{Control}\p{Bidi_Control}]/gu;

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  // Node 20 does not look at the stream by itself.
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Names and payloads come from whoever wrote the keys, so none may steer the terminal. */
export function printable(text: string): string {
  return text.replace(STEERING, (char) => encodeURIComponent(char));
}

/** JSON.stringify escapes only the first 32 control characters. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(STEERING, (char) =>
    char === '\n' ? char : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function tableText(
  header: readonly string[],
  cells: readonly (readonly string[])[],
  isNumeric: (column: number) => boolean,
): string {
  const rows = cells.map((row) => row.map(printable));
  const widths = header.map((title, n) =>
    rows.reduce((width, row) => Math.max(width, row[n]?.length ?? 0), title.length),
  );
  const line = (row: readonly string[]): string =>
    row
      .map((cell, n) => cell[isNumeric(n) ? 'padStart' : 'padEnd'](widths[n] ?? 0))
      .join('  ')
      .trimEnd();
  return [paint('bold', line(header)), ...rows.map(line)].join('\n');
}

/** It exits by hand, because a client that is still connecting cannot be closed. */
export function finish(stream: NodeJS.WriteStream, text: string, status: number): void {
  stream.on('error', () => undefined).write(text && `${text}\n`, () => process.exit(status));
}
