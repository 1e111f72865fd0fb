/** After the user's `select`, calls must go over other connections, so the address has the database. */
export function inDatabase(place: string, database: number): string {
  return `${place}/${database}`;
}

/** Whether `address`, of a server in any database, is at `place`. */
export function isAt(address: string, place: string): boolean {
  return address === place || address.startsWith(`${place}/`);
}
