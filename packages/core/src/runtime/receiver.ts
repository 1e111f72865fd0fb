/**
 * Takes a result in place of a promise, so that a public call needs only its own. Exactly one method
 * is called, perhaps at once, and in any caller's async context. Neither may throw.
 */
export interface Receiver<T> {
  resolve(value: T): void;
  reject(error: unknown): void;
}

export function promiseOf<T>(start: (receiver: Receiver<T>) => void): Promise<T> {
  return new Promise((resolve, reject) => start({ resolve, reject }));
}

export function forward<T>(promise: Promise<T>, receiver: Receiver<T>): void {
  promise.then(
    (value) => receiver.resolve(value),
    (error: unknown) => receiver.reject(error),
  );
}
