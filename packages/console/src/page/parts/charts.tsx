import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import UPlot from 'uplot';
import { count } from '../../format';
import type { Sample } from '../../system/views';

const HEIGHT = 120;
const MIN_GAP_MS = 1000;
/** Samples come every two seconds. Over a longer gap nobody knows what happened, so no line is drawn. */
const MAX_GAP_MS = 5000;
const MAX_SAMPLES = 450;
const SPAN_SECONDS = 60;
const compact: Intl.NumberFormat = new Intl.NumberFormat('en', { notation: 'compact' });

type Values = (number | null)[];

function spanOf(times: readonly number[]): [number, number] {
  const last = times.at(-1) ?? Date.now() / 1000;
  return [Math.min(times[0] ?? last, last - SPAN_SECONDS), last];
}

const clock = (seconds: number): string => new Date(seconds * 1000).toTimeString().slice(0, 8);

function optionsFor(
  element: HTMLElement,
  onHover: (index: number | undefined) => void,
): UPlot.Options {
  // A canvas cannot use CSS variables, so they are read at each drawing, in case the theme has changed.
  const style = (name: 'color' | 'borderTopColor' | 'accentColor') => (): string =>
    getComputedStyle(element)[name];
  const line = { stroke: style('borderTopColor'), width: 1 };
  const axis = { stroke: style('color'), font: '11px system-ui', ticks: { show: false } };
  return {
    width: element.clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [({ cursor }) => onHover(cursor.idx ?? undefined)] },
    padding: [8, 24, 0, 0],
    scales: {
      x: { range: ({ data: [times] }) => spanOf(times as number[]) },
      y: { range: (_, __, max) => [0, Math.max(max ?? 0, 4) * 1.1] },
    },
    axes: [
      { ...axis, size: 24, space: 90, grid: { show: false }, values: (_, at) => at.map(clock) },
      { ...axis, size: 44, grid: line, values: (_, at) => at.map((n) => compact.format(n)) },
    ],
    series: [
      {},
      {
        stroke: style('accentColor'),
        width: 2,
        points: { show: true, size: 3, fill: style('accentColor') },
      },
    ],
  };
}

function Chart(props: { title: string; times: number[]; values: Values }): JSX.Element {
  const { title, times, values } = props;
  const [element, plot] = [useRef<HTMLDivElement>(null), useRef<UPlot>()];
  const [hovered, setHovered] = useState<number>();
  useEffect(() => {
    const target = element.current as HTMLElement;
    const chart = new UPlot(optionsFor(target, setHovered), [[], []], target);
    const observer = new ResizeObserver(() =>
      chart.setSize({ width: target.clientWidth, height: HEIGHT }),
    );
    observer.observe(target);
    plot.current = chart;
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, []);
  useEffect(() => plot.current?.setData([times, values]), [times, values]);
  const value = values.at(hovered ?? -1) ?? undefined;
  const time = hovered === undefined ? undefined : times[hovered];
  const text = value === undefined ? (time ? 'no sample' : 'measuring…') : count(value);
  return (
    <figure class="card">
      <figcaption>
        {title} <strong>{time ? `${text} at ${clock(time)}` : text}</strong>
      </figcaption>
      <div ref={element} class="chart" aria-hidden="true" />
    </figure>
  );
}

interface Point {
  readonly time: number;
  readonly lag: number | null;
  readonly rate: number | null;
}

function pointsAt(sample: Sample, before: Sample | undefined): Point[] {
  const { time, lag, handled } = sample;
  if (!before) return [{ time, lag, rate: null }];
  if (time - before.time > MAX_GAP_MS)
    return [
      { time: (before.time + time) / 2, lag: null, rate: null },
      { time, lag, rate: null },
    ];
  // A seek or a reset takes the total back.
  const rate = (Math.max(handled - before.handled, 0) * 1000) / (time - before.time);
  return [{ time, lag, rate: Number(rate.toFixed(rate < 10 ? 1 : 0)) }];
}

/** Behind a load balancer each answer has another process's samples, so the page keeps its own series. */
function useSeries(latest: readonly Sample[]): readonly Sample[] {
  const series = useRef<Sample[]>([]).current;
  for (const sample of latest)
    if (sample.time >= (series.at(-1)?.time ?? 0) + MIN_GAP_MS) series.push(sample);
  series.splice(0, series.length - MAX_SAMPLES);
  return series;
}

export function Charts(props: { samples: readonly Sample[] }): JSX.Element {
  const samples = useSeries(props.samples);
  const points = samples.flatMap((sample, n) => pointsAt(sample, samples[n - 1]));
  const times = points.map(({ time }) => time / 1000);
  return (
    <div class="charts">
      <Chart title="Handled a second" times={times} values={points.map(({ rate }) => rate)} />
      <Chart title="Lag" times={times} values={points.map(({ lag }) => lag)} />
    </div>
  );
}
