import { type JSX, render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { allowsWrites, SHUT_OUT } from './api';
import { Dialog } from './parts/action';
import { Badge, Empty, Heading } from './parts/basics';
import { hrefOf, type Route, useRoute } from './route';
import { Find, SearchBox } from './views/find';
import { Group } from './views/group';
import { Locks } from './views/locks';
import { Message } from './views/message';
import { Overview } from './views/overview';
import { Run } from './views/run';
import { Store } from './views/store';
import { Stores } from './views/stores';
import { Subscription } from './views/subscription';
import { Topic } from './views/topic';
import { Topics } from './views/topics';
import { Workflow, Workflows } from './views/workflows';

const SECTIONS = {
  '': 'Overview',
  topics: 'Topics',
  workflows: 'Workflows',
  stores: 'Event stores',
  locks: 'Locks',
};

function View({ path: [section, name, child], query }: Route): JSX.Element {
  if (section === undefined) return <Overview />;
  if (section === 'find' && query.q) return <Find q={query.q} />;
  if (section === 'locks') return <Locks query={query} />;
  if (section === 'topics') {
    if (name === undefined) return <Topics query={query} />;
    if (child === undefined) return <Topic topic={name} />;
    if (query.id) return <Message topic={name} group={child} id={query.id} at={query.at} />;
    return <Group topic={name} group={child} query={query} />;
  }
  if (section === 'workflows') {
    if (name === undefined) return <Workflows query={query} />;
    if (query.id) return <Run workflow={name} id={query.id} after={query.after} />;
    return <Workflow workflow={name} query={query} />;
  }
  if (section === 'stores') {
    if (name === undefined) return <Stores query={query} />;
    if (child === undefined) return <Store store={name} query={query} />;
    return <Subscription store={name} subscription={child} />;
  }
  return (
    <>
      <Heading title="Not found" />
      <Empty>The console has no page at this address.</Empty>
    </>
  );
}

function App(): JSX.Element {
  const route = useRoute();
  const page = hrefOf(route.path, { id: route.query.id });
  const [main, shown] = [useRef<HTMLElement>(null), useRef(page)];
  // The link that was followed is gone, so a keyboard would start again from the top.
  useEffect(() => {
    if (shown.current !== page) main.current?.focus({ preventScroll: true });
    shown.current = page;
    scrollTo(0, 0);
  }, [page]);
  return (
    <>
      <header>
        <strong>x-redis</strong>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([section, title]) => (
            <a
              key={section}
              href={hrefOf([section])}
              aria-current={section === (route.path[0] ?? '') ? 'page' : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <SearchBox />
        {!allowsWrites && <Badge>Read-only</Badge>}
      </header>
      <main ref={main} tabIndex={-1}>
        <View key={page} {...route} />
      </main>
      <Dialog />
    </>
  );
}

/** Whoever may no longer read must not go on seeing what was read before. */
function Gate(): JSX.Element {
  const [isShutOut, setShutOut] = useState(false);
  useLayoutEffect(() => document.addEventListener(SHUT_OUT, () => setShutOut(true)), []);
  if (!isShutOut) return <App />;
  return (
    <main>
      <Heading title="Signed out" />
      <p class="notice warn" role="alert">
        Your session has ended, or you are no longer allowed in. An action that you confirmed after
        that was not done.
      </p>
      <div class="actions">
        <button type="button" class="primary" onClick={() => location.reload()}>
          Sign in again
        </button>
      </div>
    </main>
  );
}

render(<Gate />, document.body.appendChild(document.createElement('div')));
