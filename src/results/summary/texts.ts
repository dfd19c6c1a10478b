import { hash } from 'node:crypto';
import { listOf } from '../../engine/input.ts';
import type { FileReference, Submission } from '../../engine/submission.ts';
import type { Texts } from './figures.ts';
import { bar, clip, increase, type Tally } from './tally.ts';

const LATEST = 5;
const MOST_VALUES = 25;

function keepLatest(latest: Texts['latest'], text: string, { id, submittedAt }: Submission): void {
  const place = latest.findLastIndex((each) => each.submittedAt > submittedAt) + 1;
  latest.splice(place, 0, { id, submittedAt, text: clip(text) });
  if (latest.length > LATEST) latest.pop();
}

export function tallyTexts(): Tally {
  const latest: Texts['latest'] = [];
  return {
    add(answer, _field, submission) {
      if (answer !== undefined) keepLatest(latest, listOf(answer).join(', '), submission);
    },
    figures: () => ({ kind: 'texts', latest }),
  };
}

/** Short, and still distinct for long texts that start alike. */
function tagOf(text: string): string {
  const start = clip(text);
  return start === text ? text : start + hash('sha256', text);
}

/** For text that no person typed, such as a link's campaign: bars while it has few values, else the latest. */
export function tallyTags(): Tally {
  const texts = tallyTexts();
  const counts = new Map<string, number>();
  return {
    add(answer, field, submission) {
      texts.add(answer, field, submission);
      if (counts.size <= MOST_VALUES)
        for (const value of listOf(answer)) increase(counts, tagOf(String(value)));
    },
    figures(shown) {
      if (counts.size > MOST_VALUES) return texts.figures(shown);
      const bars = [...counts].map(([text, count]) =>
        bar(text, count, shown, clip(text) === text ? text : undefined),
      );
      return { kind: 'choices', bars: bars.sort((a, b) => b.count - a.count) };
    },
  };
}

export function tallyFiles(): Tally {
  const latest: Texts['latest'] = [];
  let [files, bytes] = [0, 0];
  return {
    add(answer, _field, submission) {
      for (const { name, size } of listOf(answer) as FileReference[]) {
        files += 1;
        bytes += size;
        keepLatest(latest, name, submission);
      }
    },
    figures: () => ({ kind: 'files', files, bytes, latest }),
  };
}
