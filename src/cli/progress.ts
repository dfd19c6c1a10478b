const QUIET_MS = 2000;
/** A terminal's line is rewritten in place; a log gets a new one each time, so far fewer. */
const EVERY_MS = { terminal: 250, log: 5000 };

export interface ProgressReport {
  /** With the total, where only the job finds it out. */
  update: (done: number, total?: number) => void;
  /** Stops reporting. With `isComplete`, a report that has begun gets its last line. */
  end: (isComplete: boolean) => void;
}

/** Says how far a long job has come, and nothing for a short one. */
export function showProgress(
  total: number | undefined,
  stream: { isTTY?: boolean; write: (text: string) => unknown } = process.stderr,
  [doing, did] = ['Exporting', 'Exported'],
): ProgressReport {
  const started = Date.now();
  let done = 0;
  let hasSpoken = false;
  const say = (line: string): unknown => stream.write(stream.isTTY ? `\r${line}\x1b[K` : `${line}\n`);

  function report(): void {
    const share =
      total && done <= total
        ? ` of ${total.toLocaleString('en')} (${Math.floor((100 * done) / total)}%)`
        : '';
    say(`${doing}: ${done.toLocaleString('en')}${share}`);
    hasSpoken = true;
    timer = setTimeout(report, stream.isTTY ? EVERY_MS.terminal : EVERY_MS.log);
  }
  let timer = setTimeout(report, QUIET_MS);

  return {
    update(count, all = total) {
      done = count;
      total = all;
    },
    end(isComplete) {
      clearTimeout(timer);
      if (!hasSpoken) return;
      const seconds = Math.round((Date.now() - started) / 1000);
      if (isComplete) say(`${did} ${done.toLocaleString('en')} submissions in ${seconds} s.`);
      if (stream.isTTY) stream.write('\n');
    },
  };
}
