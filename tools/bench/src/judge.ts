import { format, type Rows } from './table';
import type { Target } from './targets';

/** A line for each row that a target applies to. It starts with `MISS` if the row does not meet it. */
export function judge(rows: Rows, target: Target): string[] {
  const { of, against, atLeast, atMost } = target;
  const all = [...rows];
  const figure = target.figure ?? (Object.keys(all[0]?.[1] ?? {})[0] as string);
  const matching = (pattern: RegExp | undefined): [label: string, value: number][] =>
    (pattern ? all.filter(([label]) => pattern.test(label)) : all.slice(0, 1)).map(
      ([label, figures]) => [label, figures[figure] ?? NaN],
    );
  const subjects = matching(of);
  const [best] = against
    ? matching(against).sort(([, a], [, b]) => (atLeast === undefined ? a - b : b - a))
    : [];
  if (subjects.length === 0 || (against && !best)) return [`not run: ${figure}, ${against ?? of}`];
  const unit = best ? 'x' : '';
  const bound =
    atLeast === undefined ? `at most ${format(atMost as number)}` : `at least ${format(atLeast)}`;
  return subjects.map(([label, value]) => {
    const result = value / (best?.[1] ?? 1);
    const isMet = result >= (atLeast ?? -Infinity) && result <= (atMost ?? Infinity);
    const beside = best ? ` of ${best[0]}` : '';
    return `${isMet ? 'met' : 'MISS'}: ${label}, ${figure}: ${format(result)}${unit}${beside}, and should be ${bound}${unit}`;
  });
}
