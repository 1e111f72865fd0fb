import type { System } from '../system/system';
import type { Flags } from './arguments';
import { printable, tableText } from './doctor';

/** One result, for `--json` and for a person. The text is safe to print. */
export interface Output {
  readonly json: unknown;
  readonly text: string;
}

/** The count of `words` has been checked. */
export type Command = (
  system: System,
  words: readonly string[],
  flags: Flags,
) => Promise<Output | undefined>;

type Cell = string | number | undefined;

const MAX_CELL_LENGTH = 100;

/** A table of `rows`, whose keys are its titles, or else `ifEmpty`. Columns of numbers align right. */
export function table(rows: readonly Record<string, Cell>[], ifEmpty: string): string {
  if (!rows[0]) return printable(ifEmpty);
  const cells = rows.map((row) => Object.values(row));
  return tableText(
    Object.keys(rows[0]),
    cells.map((row) => row.map((cell) => String(cell ?? '-'))),
    (column) => cells.some((row) => typeof row[column] === 'number'),
  );
}

/** A payload or an error on one short line. */
export function brief(text: string | undefined): string | undefined {
  const line = text?.replace(/\s+/g, ' ');
  return line && line.length > MAX_CELL_LENGTH ? `${line.slice(0, MAX_CELL_LENGTH)}…` : line;
}

/** Each text in full, indented under its title. */
export function fields(texts: Record<string, Cell>): string {
  const lines = Object.entries(texts).flatMap(([title, text]) => {
    if (text === undefined) return [];
    return [
      title,
      ...String(text)
        .split(/\r?\n/)
        .map((line) => `  ${printable(line)}`),
    ];
  });
  return lines.join('\n');
}

export function said(text: string, json: object): Output {
  return { json, text: printable(text) };
}
