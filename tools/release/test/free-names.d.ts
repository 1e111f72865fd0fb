// What the docs' examples use and leave to the reader.
declare const client: import('redis').RedisClientType;
declare const a: typeof client;
declare const b: typeof client;
declare const c: typeof client;

declare function sendReport(signal: AbortSignal): Promise<void>;
declare function lead(signal: AbortSignal): Promise<void>;
declare function transfer(tokens: object): Promise<void>;
declare function readCatalog(): Promise<void>;
declare function rebuildCatalog(): Promise<void>;
declare function exportEverything(): Promise<void>;
declare function findUser(id: number): Promise<{ name: string } | undefined>;

declare const list: {
  apply(event: object, signal: AbortSignal): Promise<void>;
  remove(id: string): Promise<void>;
  truncate(): Promise<void>;
};
declare const topic: import('@x/redis-streams-bus').Topic;

declare const user: string;
declare const shown: import('@x/redis-feed').Post[];
declare function loadPosts(ids: string[]): Promise<({ text: string } | undefined)[]>;
declare function findShops(city: number): Promise<number[]>;
declare function grantReward(user: string, date: string): Promise<void>;
declare function sendMail(order: unknown, signal: AbortSignal): Promise<void>;
declare const pool: import('pg').Pool;
declare function userOf(request: unknown): string;
declare function charge(order: unknown, options?: object): Promise<object>;
declare const stock: {
  hold(order: unknown, idempotencyKey: string): Promise<string>;
  release(hold: string): Promise<void>;
};
declare function ship(order: unknown, options?: object): Promise<string>;
