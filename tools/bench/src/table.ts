export type Figures = Record<string, number>;

/** Figures by contender, ours first. */
export type Rows = ReadonlyMap<string, Figures>;

const NUMBER = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

export function format(value: number): string {
  return NUMBER.format(value);
}

/** Prints a Markdown table. In brackets is the first row's figure, as a multiple of this one. */
export function printTable(rows: Rows, hasRatios: boolean): void {
  const [ours = {}] = rows.values();
  const columns = Object.keys(ours);
  const line = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  line(['', ...columns]);
  line(['---', ...columns.map(() => '--:')]);
  for (const [name, figures] of rows) {
    const cells = columns.map((column) => {
      const value = figures[column] as number;
      const ratio = (ours[column] as number) / value;
      const hasRatio = hasRatios && figures !== ours && ratio > 0 && Number.isFinite(ratio);
      return format(value) + (hasRatio ? ` (${format(ratio)}x)` : '');
    });
    line([name, ...cells]);
  }
}
