import { type JSX, render } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { allowsWrites } from './api';
import { Dialog } from './parts/action';
import { Badge, Empty, Heading } from './parts/basics';
import { hrefOf, type Route, useRoute } from './route';
import { Group } from './views/group';
import { Locks } from './views/locks';
import { Overview } from './views/overview';
import { Store } from './views/store';
import { Stores } from './views/stores';
import { Subscription } from './views/subscription';
import { Topic } from './views/topic';
import { Topics } from './views/topics';

const SECTIONS = { '': 'Overview', topics: 'Topics', stores: 'Event stores', locks: 'Locks' };

function View({ path: [section, name, child], query }: Route): JSX.Element {
  if (section === undefined) return <Overview />;
  if (section === 'locks') return <Locks query={query} />;
  if (section === 'topics') {
    if (name === undefined) return <Topics query={query} />;
    if (child === undefined) return <Topic topic={name} />;
    return <Group topic={name} group={child} query={query} />;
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
  const page = hrefOf(route.path);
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
        {!allowsWrites && <Badge>Read-only</Badge>}
      </header>
      <main ref={main} tabIndex={-1}>
        <View key={page} {...route} />
      </main>
      <Dialog />
    </>
  );
}

render(<App />, document.body.appendChild(document.createElement('div')));
