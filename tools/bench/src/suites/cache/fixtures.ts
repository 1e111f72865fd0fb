export const KEYS: string[] = Array.from({ length: 1000 }, (_, index) => `shop${index}`);

/** About 200 bytes as JSON. */
export function shopOf(key: string): object {
  return {
    id: key,
    name: 'The Corner Tea House',
    address: '12 Market Street, Old Town',
    city: 7,
    score: 4.6,
    isOpen: true,
    hours: '10:00-22:00',
    kinds: ['tea', 'cake'],
    place: { x: 120.149, y: 30.316 },
  };
}
