import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../format';
import { Empty } from './basics';

const ROWS_AT_ONCE = 100;

export interface Column<Row> {
  readonly title: string;
  readonly isNumeric?: boolean;
  cell(row: Row): ComponentChildren;
}

export function column<Row>(title: string, cell: Column<Row>['cell']): Column<Row> {
  return { title, cell };
}

/** A column of counts, in which zeros recede. */
export function counts<Row>(title: string, of: (row: Row) => number | undefined): Column<Row> {
  const cell = (row: Row): JSX.Element => (
    <span class={of(row) ? undefined : 'muted'}>{count(of(row))}</span>
  );
  return { title, cell, isNumeric: true };
}

interface TableProps<Row> {
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  readonly empty: string;
  keyOf(row: Row): string;
}

/** At a phone's width each row becomes a card, with the titles beside its cells. */
export function Table<Row>({ rows, columns, empty, keyOf }: TableProps<Row>): JSX.Element {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  const classOf = ({ isNumeric }: Column<Row>): string | undefined =>
    isNumeric ? 'number' : undefined;
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            {columns.map((each) => (
              <th key={each.title} scope="col" class={classOf(each)}>
                {each.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row) => (
            <tr key={keyOf(row)}>
              {columns.map((each) => (
                <td key={each.title} data-title={each.title} class={classOf(each)}>
                  {each.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <button type="button" class="more" onClick={() => setShown(shown + ROWS_AT_ONCE)}>
          Show more ({count(rows.length - shown)} left)
        </button>
      )}
    </div>
  );
}
