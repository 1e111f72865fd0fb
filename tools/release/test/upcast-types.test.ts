import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const FILE = fileURLToPath(new URL('upcast.mts', import.meta.url));
const PROGRAM = `
import { createEventStore, type EventStoreOptions } from '@x/redis-eventstore';
type Order = { type: 'Placed'; data: { cents: number } } | { type: 'Paid' };
type Upcast = EventStoreOptions<Order>['upcast'];

((event) => (event.type === 'Old' ? { type: 'Placed', data: { cents: 1 } } : event)) satisfies Upcast;
// @ts-expect-error
(() => ({ type: 'Plcaed', data: { cents: 1 } })) satisfies Upcast;
// @ts-expect-error
((event) => ({ ...event, type: 'Placed', data: { euros: 1 } })) satisfies Upcast;
// With no type of its own, a store takes any event.
createEventStore(null as never, { name: 'any', upcast: (event) => ({ ...event, data: 1 }) }).append(
  1, [{ type: 'Other' }], { expectedVersion: 0 });
`;

test("the result of upcast is checked against the store's events", () => {
  const settings = { strict: true, skipLibCheck: true, target: 'ES2022', module: 'NodeNext' };
  const { options } = ts.convertCompilerOptionsFromJson({ ...settings, types: ['node'] }, '.');
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (file === FILE ? PROGRAM : ts.sys.readFile(file));
  const problems = ts.getPreEmitDiagnostics(ts.createProgram([FILE], options, host));
  expect(ts.formatDiagnostics(problems, host)).toBe('');
});
