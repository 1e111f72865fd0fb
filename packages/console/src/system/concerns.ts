import {
  type Problem,
  problemsOf,
  problemsOfStore,
  problemsOfTopic,
  problemsOfWorkflow,
} from '../state';
import type { Concern, Path, StoreRow, TopicRow, WorkflowRow } from './views';

/** What needs attention, the failures first. */
export function concernsOf(
  topics: readonly TopicRow[],
  stores: readonly StoreRow[],
  workflows: readonly WorkflowRow[],
): Concern[] {
  const at = (problems: readonly Problem[], ...path: Path): Concern[] =>
    problems.map(({ level, summary, detail }) => ({ level, summary, detail, path }));
  const concerns = [
    ...stores.flatMap((store) => [
      ...at(problemsOfStore(store), 'stores', store.name),
      ...store.subscriptions.flatMap((each) =>
        at(problemsOf(each), 'stores', store.name, each.name),
      ),
    ]),
    ...topics.flatMap((topic) => [
      ...at(problemsOfTopic(topic), 'topics', topic.name),
      ...topic.groups.flatMap((each) => at(problemsOf(each), 'topics', topic.name, each.name)),
    ]),
    ...workflows.flatMap((each) => at(problemsOfWorkflow(each), 'workflows', each.name)),
  ];
  return concerns.sort((a, b) => Number(b.level === 'fail') - Number(a.level === 'fail'));
}
