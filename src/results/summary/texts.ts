import { hash } from 'node:crypto';
import { listOf } from '../../engine/input.ts';
import type { FileReference } from '../../engine/submission.ts';
import { bar, byCount, clip, increase, type Tally } from './tally.ts';

const MOST_VALUES = 25;

/** It is given no answers: the latest are read once the scan is over. */
export function tallyTexts(): Tally {
  return { add() {}, forGroup: tallyTexts, figures: (_shown, latest) => ({ kind: 'texts', latest }) };
}

/** Short, and still distinct for long texts that start alike. */
function tagOf(text: string): string {
  const start = clip(text);
  return start === text ? text : start + hash('sha256', text);
}

/** For text that no person typed, such as a link's campaign: bars while it has few values, else the latest. */
export function tallyTags(whole?: Map<string, number>): Tally {
  const counts = new Map<string, number>();
  const all = whole ?? counts;
  return {
    add(answer, _field, times) {
      if (all.size <= MOST_VALUES)
        for (const value of listOf(answer)) increase(counts, tagOf(String(value)), times);
    },
    forGroup: () => tallyTags(counts),
    figures(shown, latest) {
      if (all.size > MOST_VALUES) return { kind: 'texts', latest };
      const bars = [...all]
        .sort(byCount)
        .map(([text]) => bar(text, counts.get(text) ?? 0, shown, clip(text) === text ? text : undefined));
      return { kind: 'choices', bars };
    },
  };
}

export function tallyFiles(): Tally {
  let [files, bytes] = [0, 0];
  return {
    add(answer, _field, times) {
      for (const { size } of listOf(answer) as FileReference[]) {
        files += times;
        bytes += size * times;
      }
    },
    forGroup: tallyFiles,
    figures: (_shown, latest) => ({ kind: 'files', files, bytes, latest }),
  };
}
