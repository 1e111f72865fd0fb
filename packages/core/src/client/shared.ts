interface CanClose {
  close(): void;
}

export interface Share<Helper> {
  readonly helper: Helper;
  /** Safe twice. The last user's release closes the helper. */
  release(): void;
}

const helpersByClient = new WeakMap<
  object,
  Map<string, { helper: CanClose; users: Set<object> }>
>();

/** One helper for all the objects of this package that were made from one client. */
export function share<Helper extends CanClose>(
  client: object,
  name: string,
  create: () => Helper,
): Share<Helper> {
  const helpers = helpersByClient.get(client) ?? new Map();
  helpersByClient.set(client, helpers);
  const entry = helpers.get(name) ?? { helper: create(), users: new Set() };
  helpers.set(name, entry);
  const user: Share<Helper> = {
    helper: entry.helper,
    release() {
      if (!entry.users.delete(user) || entry.users.size > 0) return;
      helpers.delete(name);
      entry.helper.close();
    },
  };
  entry.users.add(user);
  return user;
}
