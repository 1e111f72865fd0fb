import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { count, duration, titleOf } from '../../format';
import type { Level } from '../../state';
import { hrefOf, type Route, setQuery } from '../route';

interface Parent {
  readonly children?: ComponentChildren;
}

export function Badge({ level, children }: Parent & { level?: Level | undefined }): JSX.Element {
  return <span class={`badge ${level ?? ''}`}>{children}</span>;
}

export function Empty({ children }: Parent): JSX.Element {
  return <p class="empty">{children}</p>;
}

export function Link({ path, query, children }: Parent & Partial<Route>): JSX.Element {
  return <a href={hrefOf(path ?? [], query)}>{children}</a>;
}

interface HeadingProps extends Parent {
  readonly title: string;
  /** The pages above this one, by their titles. */
  readonly above?: readonly (readonly [title: string, ...path: string[]])[];
}

/** Its children are the page's state and actions. */
export function Heading({ title, above = [], children }: HeadingProps): JSX.Element {
  useEffect(() => {
    document.title = `${title} · x-redis`;
  }, [title]);
  return (
    <div class="heading">
      <div>
        {above.length > 0 && (
          <nav aria-label="Breadcrumb">
            {above.map(([text, ...path]) => (
              <Link key={hrefOf(path)} path={path}>
                {text}
              </Link>
            ))}
          </nav>
        )}
        <h1>{title}</h1>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}

export function Section(
  props: Parent & { title: string; actions?: ComponentChildren },
): JSX.Element {
  return (
    <section aria-label={props.title}>
      <div class="heading">
        <h2>{props.title}</h2>
        <div class="actions">{props.actions}</div>
      </div>
      {props.children}
    </section>
  );
}

export function Figures({ of }: { of: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="figures">
      {Object.entries(of).map(([title, value]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Payloads and stacks in full, each under its title. */
export function Texts({ of }: { of: Record<string, string | undefined> }): JSX.Element {
  return (
    <dl class="texts">
      {Object.entries(of).map(
        ([title, text]) =>
          text !== undefined && (
            <div key={title}>
              <dt>{title}</dt>
              <dd>
                <pre>{text}</pre>
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Time({ at }: { at: number | undefined }): JSX.Element {
  if (at === undefined) return <span>–</span>;
  const [date, ms] = [new Date(at), at - Date.now()];
  const span = duration(Math.max(Math.abs(ms), 1000));
  return (
    <time dateTime={date.toISOString()} title={date.toString()}>
      {ms > 1000 ? `in ${span}` : `${span} ago`}
    </time>
  );
}

/** A field whose text is the query's `name`, so that the address shows what was found. */
export function Search(props: { label: string; name: string; query: Route['query'] }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      value={props.query[props.name] ?? ''}
      onInput={({ currentTarget }) =>
        setQuery({ [props.name]: currentTarget.value, after: undefined })
      }
    />
  );
}

export function matches(name: string, query: Route['query']): boolean {
  return name.toLowerCase().includes(query.q?.trim().toLowerCase() ?? '');
}

/** A text on one line, which opens in full. */
export function Brief({ text }: { text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <details class="cut">
      <summary>
        <code class="brief">{text}</code>
      </summary>
      <pre>{text}</pre>
    </details>
  );
}

interface PagerProps extends Parent, Route {
  /** Where the next page starts, if there is one. */
  readonly next: string | undefined;
}

/** Pages by the query's `after`. Its children say how much of the list is shown. */
export function Pager({ path, query, next, children }: PagerProps): JSX.Element | null {
  if (!next && !query.after) return null;
  return (
    <p class="more actions">
      {children}
      {query.after && (
        <Link path={path} query={{ ...query, after: undefined }}>
          First page
        </Link>
      )}
      {next ? (
        <Link path={path} query={{ ...query, after: next }}>
          Next page
        </Link>
      ) : (
        <span>This is the end.</span>
      )}
    </p>
  );
}

interface TabsProps extends Pick<Route, 'path'> {
  readonly counts: Readonly<Record<string, number>>;
  readonly current: string | undefined;
}

/** Chooses the query's `state`. */
export function StateTabs({ path, counts, current }: TabsProps): JSX.Element {
  return (
    <nav class="tabs" aria-label="States">
      {Object.entries(counts).map(([state, total]) => (
        <a
          key={state}
          href={hrefOf(path, { state })}
          aria-current={state === current ? 'true' : undefined}
        >
          {titleOf(state)} <strong class={total > 0 ? undefined : 'muted'}>{count(total)}</strong>
        </a>
      ))}
    </nav>
  );
}
