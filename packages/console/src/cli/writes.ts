import { countOf } from '../format';
import { caveatOf } from '../state';
import type { System } from '../system/system';
import { type Command, said } from './output';

function changeLetters(change: 'replay' | 'remove', done: string): Command {
  return async ({ writes }, [topic = '', group = '', id]) => {
    const count =
      id === undefined
        ? await writes[`${change}All`]({ topic, group })
        : await writes[change]({ topic, group, id }).then(() => 1);
    return said(`${done} ${countOf(count, 'dead letter')}.`, { count });
  };
}

async function kindOf({ discovery }: System, name: string, given?: string): Promise<string> {
  if (given !== undefined) return given;
  const [isTopic, isStore] = (await Promise.all([discovery.topics(), discovery.stores()])).map(
    (found) => found.some((each) => each.name === name),
  );
  if (isTopic !== isStore) return isTopic ? 'topic' : 'store';
  throw new Error(
    isTopic
      ? `"${name}" is both a topic and a store. Say which with --kind.`
      : `There is no topic or store "${name}" under the prefix.`,
  );
}

function setPaused(change: 'pause' | 'resume', done: string): Command {
  return async (system, [parent = '', name = ''], flags) => {
    const kind = await kindOf(system, parent, flags.kind);
    const outcome =
      kind === 'topic'
        ? await system.writes[`${change}Group`]({ topic: parent, group: name })
        : await system.writes[`${change}Subscription`]({ store: parent, subscription: name });
    const text = `${done} "${name}" of the ${kind} "${parent}". ${caveatOf(outcome)}`;
    return said(text.trim(), { paused: change === 'pause', ...outcome });
  };
}

const skip: Command = async ({ writes }, [store = '', subscription = '', position = '']) => {
  const [partition = '', offset = ''] = position.split(':');
  await writes.skip({ store, subscription, partition, offset });
  return said(`"${subscription}" has skipped the event at ${position}.`, { skipped: position });
};

export const WRITES = {
  replay: changeLetters('replay', 'Replayed'),
  remove: changeLetters('remove', 'Removed'),
  pause: setPaused('pause', 'Paused'),
  resume: setPaused('resume', 'Resumed'),
  skip,
};
