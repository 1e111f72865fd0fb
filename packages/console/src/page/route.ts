import { useEffect, useState } from 'preact/hooks';

/** All that a page shows is in the address's fragment, as in `#/topics/orders/billing?id=…`. */
export interface Route {
  readonly path: readonly string[];
  readonly query: Readonly<Record<string, string | undefined>>;
}

export function hrefOf(path: Route['path'], query: Route['query'] = {}): string {
  const search = new URLSearchParams(
    Object.entries(query).filter(([, text]) => text) as string[][],
  );
  return `#/${path.map(encodeURIComponent).join('/')}${search.size > 0 ? `?${search}` : ''}`;
}

function currentRoute(): Route {
  const [, path = '', query] = /^#\/([^?]*)(.*)$/s.exec(location.hash) ?? [];
  try {
    return {
      path: path.split('/').filter(Boolean).map(decodeURIComponent),
      query: Object.fromEntries(new URLSearchParams(query)),
    };
  } catch {
    return { path: [path], query: {} };
  }
}

/** Changes the query with no new step in the history, as suits typing. */
export function setQuery(changes: Route['query']): void {
  const { path, query } = currentRoute();
  history.replaceState(null, '', hrefOf(path, { ...query, ...changes }));
  dispatchEvent(new Event('hashchange'));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
