import { launchBrowser } from '../../tests/support/browser.ts';
import { ASKWELL, FLOOR, LOOPBACK_ONLY, serveContenders } from '../support/contenders.ts';
import { visit, type Visit } from '../support/first-key.ts';
import type { Result, Row } from '../support/result.ts';
import { inRounds, rowOf } from '../support/rounds.ts';

/** One visit differs from the next by more than the target allows, so it takes many to tell. */
const ROUNDS = 41;
/** A peer's visit takes seconds, and its ratio is far from any target. */
const PEER_ROUNDS = 5;

type Visits = Record<string, Visit[]>;

const times = (visits: Visits, name: string): number[] =>
  visits[name]!.map(({ milliseconds }) => milliseconds);

export default async function measureFirstKeystroke(): Promise<Result> {
  const contests = await serveContenders();
  const browser = await launchBrowser({ args: LOOPBACK_ONLY });
  const rows: Row[] = [];
  for (const { survey, urls } of contests) {
    const size = `${survey.fields.length} questions`;
    const race = (rounds: number, names: string[]): Promise<Visits> =>
      inRounds(
        rounds,
        Object.fromEntries([FLOOR, ...names].map((name) => [name, () => visit(browser, urls[name]!)])),
      );
    const peers = Object.keys(urls).filter((name) => name !== FLOOR && name !== ASKWELL);
    const visits = await race(ROUNDS, [ASKWELL]);
    const peerVisits = await race(PEER_ROUNDS, peers);
    const compared = (among: Visits, name: string): Row =>
      rowOf(`${name}, ${size} (ms)`, times(among, name), times(among, FLOOR));
    rows.push(
      rowOf(`${FLOOR}, ${size} (ms)`, times(visits, FLOOR)),
      { ...compared(visits, ASKWELL), ratioAtMost: 1.15 },
      ...peers.map((name) => compared(peerVisits, name)),
    );
    const wiped = visits[ASKWELL]!.filter(({ isKept }) => !isKept).length;
    rows.push({ name: `${ASKWELL}, ${size}, keys wiped by the script`, value: wiped, atMost: 0 });
    const worstShift = Math.max(...visits[ASKWELL]!.map(({ shift }) => shift));
    rows.push({ name: `${ASKWELL}, ${size}, worst layout shift`, value: worstShift, atMost: 0 });
  }
  return {
    description:
      'from navigation until a key press shows in the first text input. 412×823, 1.6 Mbps, 150 ms round trip, ' +
      `4× CPU slowdown, cold cache, ${ROUNDS} interleaved rounds (${PEER_ROUNDS} for the peers). Ratios are to ${FLOOR}.`,
    rows,
  };
}
