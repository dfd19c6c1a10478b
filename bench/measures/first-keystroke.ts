import { launchBrowser } from '../../tests/support/browser.ts';
import { ASKWELL, FLOOR, LOOPBACK_ONLY, serveContenders } from '../support/contenders.ts';
import { visit } from '../support/first-key.ts';
import type { Result, Row } from '../support/result.ts';
import { inRounds, rowOf } from '../support/rounds.ts';

/** One visit differs from the next by more than the target allows, so five would not do. */
const ROUNDS = 11;

export default async function measureFirstKeystroke(): Promise<Result> {
  const contests = await serveContenders();
  const browser = await launchBrowser({ args: LOOPBACK_ONLY });
  const rows: Row[] = [];
  for (const { survey, urls } of contests) {
    const size = `${survey.fields.length} questions`;
    const jobs = Object.entries(urls).map(([name, url]) => [name, () => visit(browser, url)] as const);
    const visits = await inRounds(ROUNDS, Object.fromEntries(jobs));
    const times = (name: string): number[] => visits[name]!.map(({ milliseconds }) => milliseconds);
    for (const name of Object.keys(urls)) {
      const row = rowOf(`${name}, ${size} (ms)`, times(name), name === FLOOR ? undefined : times(FLOOR));
      rows.push({ ...row, ratioAtMost: name === ASKWELL ? 1.15 : undefined });
    }
    const wiped = visits[ASKWELL]!.filter(({ isKept }) => !isKept).length;
    rows.push({ name: `${ASKWELL}, ${size}, keys wiped by the script`, value: wiped, atMost: 0 });
    const worstShift = Math.max(...visits[ASKWELL]!.map(({ shift }) => shift));
    rows.push({ name: `${ASKWELL}, ${size}, worst layout shift`, value: worstShift, atMost: 0 });
  }
  return {
    description:
      'from navigation until a key press shows in the first text input. 412×823, 1.6 Mbps, 150 ms round trip, ' +
      `4× CPU slowdown, cold cache, ${ROUNDS} interleaved rounds. Ratios are to ${FLOOR}.`,
    rows,
  };
}
