import type { StreamReport } from '../streams';
import type { Diagnosis, Finding, Level } from '../types';
import { paint, tableText } from './terminal';

const COLOURS = { ok: 'green', warn: 'yellow', fail: 'red', unknown: 'cyan' } as const;
const INDENT: string = ' '.repeat(11);

function findingLines({ id, level, summary, risk, remedy }: Finding): string[] {
  const head = `  ${paint(COLOURS[level], level.padEnd(8))} ${paint('bold', id)}: ${summary}`;
  return level === 'ok'
    ? [head]
    : [head, INDENT + risk, `${INDENT}${paint('dim', 'Mend:')} ${remedy}`];
}

export function diagnosisText({ findings }: Diagnosis): string {
  const lines = findings.flatMap((finding, n) => {
    const heading =
      finding.node === findings[n - 1]?.node ? [] : ['', paint('underline', finding.node)];
    return [...heading, ...findingLines(finding)];
  });
  const counts = (Object.keys(COLOURS) as Level[]).map(
    (level) => `${findings.filter((finding) => finding.level === level).length} ${level}`,
  );
  const hasSetting = findings.some(({ remedy }) => remedy?.startsWith('CONFIG SET'));
  const note = hasSetting
    ? ['A CONFIG SET lasts until the next restart, unless CONFIG REWRITE follows.']
    : [];
  return [...lines.slice(1), '', counts.join(', '), ...note].join('\n');
}

export function streamsText(streams: readonly StreamReport[]): string {
  if (streams.length === 0) return 'No stream matches.';
  const rows = streams.flatMap(({ key, length, groups }) => {
    const cells = groups.map(({ name, lag, pending, oldestPendingAgeMs: age }) => [
      name,
      `${lag ?? '?'}`,
      `${pending}`,
      age === undefined ? '-' : `${(age / 1000).toFixed(1)} s`,
    ]);
    return (cells.length > 0 ? cells : [['-', '-', '-', '-']]).map((group) => [
      key,
      `${length}`,
      ...group,
    ]);
  });
  const header = ['stream', 'length', 'group', 'lag', 'pending', 'oldest pending'];
  return tableText(header, rows, (column) => column !== 0 && column !== 2);
}
