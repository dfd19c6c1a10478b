import { expect, onTestFinished, test, vi } from 'vitest';
import { showProgress } from '../../src/cli/progress.ts';

function run(milliseconds, isComplete) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let said = '';
  const progress = showProgress(4000, { write: (text) => (said += text) });
  progress.update(1000);
  vi.advanceTimersByTime(milliseconds);
  progress.update(4000);
  progress.end(isComplete);
  vi.runAllTimers();
  return said;
}

test.each([
  [1000, true, ''],
  [3000, true, 'Exporting: 1,000 of 4,000 (25%)\nExported 4,000 submissions in 3 s.\n'],
  [3000, false, 'Exporting: 1,000 of 4,000 (25%)\n'],
])('an export of %i ms, complete: %s', (milliseconds, isComplete, said) => {
  expect(run(milliseconds, isComplete)).toBe(said);
});
