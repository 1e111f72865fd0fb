import type { Bench, Figures, Suite } from '../../bench';
import type { ServiceShapesWorker } from './service-shapes-worker';

function caseOf(
  label: string,
  method: keyof ServiceShapesWorker,
  count: number,
  flags: string[] = [],
): Suite[string] {
  return async (bench: Bench) => {
    const url = new URL('./service-shapes-worker.ts', import.meta.url);
    const worker = await bench.worker<ServiceShapesWorker>(url, ['--expose-gc', ...flags]);
    const measure = async (): Promise<Figures> => {
      await bench.server.send('FLUSHALL');
      return worker.call(method, bench.address, count);
    };
    bench.print(await bench.interleave(new Map([[label, measure]])), { hasRatios: false });
  };
}

export const serviceShapeCases: Suite = {
  'a large service: a burst of requests': caseOf('80,000 requests', 'request', 80_000),
  'a large service: a schedule for each tenant': caseOf('20,000 schedules', 'tick', 20_000),
  'a large service: a cache for each request': caseOf('1,000 local tiers', 'openCaches', 1000),
  'a large service: schedules with many patterns': caseOf(
    '20,000 schedules over 625 patterns',
    'tickVaried',
    20_000,
  ),
  'a large service: a bus for each request': caseOf('1,000 buses', 'dropBuses', 1000),
  'a large service: huge values in a 256 MB heap': caseOf('until TOO_LARGE', 'refuse', 200, [
    '--max-old-space-size=256',
  ]),
};
