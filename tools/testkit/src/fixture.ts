import { readFileSync } from 'node:fs';
import type { Scene } from './scene';

type Argument = string | { hex: string };

const SET_HEX = `local bytes = ARGV[1]:gsub('..', function(hex) return string.char(tonumber(hex, 16)) end)
return redis.call('SET', KEYS[1], bytes)`;

/**
 * Loads `fixtures/<commit>.jsonl` from beside `testFile`: the keys that the commit stored, as one command
 * a line. A key starts with `$`, which stands for the scene's prefix, and a binary string is `{ hex }`.
 * The clock stood at 2024-03-10 when they were stored, so a short lease in one has always ended.
 */
export async function loadFixture(scene: Scene, testFile: string, commit: string): Promise<void> {
  const text = readFileSync(new URL(`fixtures/${commit}.jsonl`, testFile), 'utf8');
  for (const line of text.trim().split('\n')) {
    const command: Argument[] = JSON.parse(line.replace('"$', `"${scene.prefix}`));
    const key = command.find((each) => String(each).startsWith(scene.prefix)) as string;
    const value = command.at(-1);
    await scene.send(
      typeof value === 'object' ? ['EVAL', SET_HEX, 1, key, value.hex] : (command as string[]),
      key,
    );
  }
}
