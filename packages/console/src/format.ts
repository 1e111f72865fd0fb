/** How many rows a list has at a time. */
export const PAGE_SIZE = 25;
export const STEPS_AT_ONCE = 50;

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
] as const;

export function count(value: number | undefined): string {
  return value === undefined ? '?' : value.toLocaleString('en');
}

export function countOf(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function duration(ms: number | undefined): string {
  if (ms === undefined) return '–';
  const [unit, size] = UNITS.find(([, each]) => ms >= each) ?? ['ms', 1];
  return `${Number((ms / size).toFixed(ms < 10 * size ? 1 : 0))} ${unit}`;
}

export function titleOf(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
