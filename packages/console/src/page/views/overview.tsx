import type { Finding } from '@x/redis-doctor';
import type { JSX } from 'preact';
import { count, countOf } from '../../format';
import type { Concern } from '../../system/views';
import { useRead } from '../api';
import { Badge, Brief, Empty, Figures, Heading, Link, Section } from '../parts/basics';
import { Loaded } from '../parts/loaded';

const LEVELS = { fail: 'Problem', warn: 'Warning', unknown: 'Unknown', ok: 'Fine' };

const KINDS = { topics: 'topic', stores: 'event store', workflows: 'workflow' };
/** The server's settings are read once a minute. */
const FINDINGS_LIVE_MS = 70_000;

function ConcernItem({ level, summary, detail, path }: Concern): JSX.Element {
  return (
    <li>
      <Badge level={level}>{LEVELS[level]}</Badge>
      <div>
        <Link path={path}>{path.slice(1).join(' / ')}</Link>{' '}
        <span class="muted">{KINDS[path[0]]}</span>
        <p>{summary}</p>
        <Brief text={detail} />
      </div>
    </li>
  );
}

function FindingItem({ level, id, node, summary, risk, remedy }: Finding): JSX.Element {
  return (
    <li>
      <Badge level={level}>{LEVELS[level]}</Badge>
      <div>
        <strong>{id}</strong> <span class="muted">{node}</span>
        <p>
          {summary} {risk}
        </p>
        <p>
          <span class="muted">Mend:</span> <code>{remedy}</code>
        </p>
      </div>
    </li>
  );
}

function Findings({ findings }: { findings: readonly Finding[] }): JSX.Element {
  const open = Object.keys(LEVELS)
    .filter((level) => level !== 'ok')
    .flatMap((level) => findings.filter((finding) => finding.level === level));
  if (open.length === 0) return <Empty>All {countOf(findings.length, 'check')} pass.</Empty>;
  return (
    <ul class="card list">
      {open.map((finding) => (
        <FindingItem key={`${finding.node} ${finding.id}`} {...finding} />
      ))}
    </ul>
  );
}

function Summary(props: {
  concerns: readonly Concern[];
  hasMore: boolean;
  findings: readonly Finding[];
}): JSX.Element {
  const { concerns, hasMore, findings } = props;
  const unsafe = findings.filter(({ level }) => level === 'fail').length;
  const hasProblem = unsafe > 0 || concerns.some(({ level }) => level === 'fail');
  const things = `${hasMore ? 'Over ' : ''}${countOf(concerns.length, 'thing')}`;
  return (
    <p class={`notice summary ${hasProblem ? 'fail' : concerns.length > 0 ? 'warn' : 'ok'}`}>
      {concerns.length > 0
        ? `${things} ${concerns.length === 1 ? 'needs' : 'need'} attention.`
        : 'Nothing is stuck or falling behind.'}
      {unsafe > 0 && ` Redis fails ${countOf(unsafe, 'check')} of its settings.`}
    </p>
  );
}

export function Overview(): JSX.Element {
  const [overview, findings] = [useRead('overview', {}), useRead('findings', {})];
  return (
    <>
      <Heading title="Overview" />
      <Loaded from={overview}>
        {({ concerns: { items, hasMore }, counts }) => (
          <>
            {counts.topics + counts.workflows + counts.stores > 0 ? (
              <Summary concerns={items} hasMore={hasMore} findings={findings.data ?? []} />
            ) : (
              <Empty>
                No topic, workflow or event store was found. Check the prefix and the database.
              </Empty>
            )}
            {items.length > 0 && (
              <ul class="card list" aria-label="Needs attention">
                {items.map((concern, n) => (
                  <ConcernItem key={`${n} ${concern.path}`} {...concern} />
                ))}
              </ul>
            )}
            {hasMore && (
              <p class="more">These are the first {items.length}. The other pages have the rest.</p>
            )}
            <Figures
              of={{
                Topics: <Link path={['topics']}>{count(counts.topics)}</Link>,
                Groups: count(counts.groups),
                'Dead letters': count(counts.deadLetters),
                Workflows: <Link path={['workflows']}>{count(counts.workflows)}</Link>,
                'Event stores': <Link path={['stores']}>{count(counts.stores)}</Link>,
                Subscriptions: count(counts.subscriptions),
              }}
            />
            <Section title="Redis's settings">
              <Loaded
                from={overview.failure ? { data: findings.data ?? [] } : findings}
                isPart
                liveMs={FINDINGS_LIVE_MS}
              >
                {(all) => all.length > 0 && <Findings findings={all} />}
              </Loaded>
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}
