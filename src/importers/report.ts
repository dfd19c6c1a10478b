/** The losses of an import, grouped by cause. The command and the Studio show the same groups, in the same order. */
import { count, shorten } from '../syntax/phrases.ts';
import type { Effect, Loss, Tally } from './imported.ts';

/** In the order of the report. */
export const HEADINGS: Record<Effect, string> = {
  behaviour: 'Changes what is shown, calculated, refused or stored',
  content: 'Changes a text, a picture or a name',
  cosmetic: 'Changes only the look, or was not in use',
};

export const EFFECTS = Object.keys(HEADINGS) as Effect[];

export type Finding = Pick<Loss, 'effect' | 'cause' | 'place' | 'detail'>;

export interface Group {
  effect: Effect;
  cause: string;
  /** How often it occurs. A draft's comments may list fewer. */
  total: number;
  findings: Finding[];
}

/** With headings and totals, a report of this many causes has at most 36 lines. */
const MOST_CAUSES = 14;
const WIDTH = 120;
export const FEW_PLACES = 3;

export function inReportOrder(groups: Group[]): Group[] {
  return groups.toSorted(
    (a, b) =>
      EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) ||
      b.total - a.total ||
      a.cause.localeCompare(b.cause, 'en'),
  );
}

export function groupKey({ effect, cause }: Pick<Group, 'effect' | 'cause'>): string {
  return `${effect} ${cause}`;
}

export function groupByCause(all: Finding[]): Group[] {
  const groups = Array.from(Map.groupBy(all, groupKey).values(), (same): Group => {
    const findings = [...new Map(same.map((each) => [`${each.place}\n${each.detail}`, each])).values()];
    return { effect: same[0]!.effect, cause: same[0]!.cause, total: findings.length, findings };
  });
  return inReportOrder(groups);
}

export function asSentence(cause: string): string {
  return cause.replace(/^[a-z]/, (first) => first.toUpperCase());
}

function briefLines({ cause, total, findings }: Group): string[] {
  const places = [...new Set(findings.map(({ place }) => place))];
  // A long path ends with the name of its question, which is the part to keep.
  const few = places
    .slice(0, FEW_PLACES)
    .map((place) => (place.length > 33 ? `…${place.slice(-32)}` : place));
  const where = few.join('; ') + (places.length > FEW_PLACES ? '; …' : '');
  const [{ place, detail }] = findings as [Finding];
  return [
    `${count(total).padStart(6)}  ${asSentence(cause)}`,
    `        ${total === 1 && detail ? `${place}: ${detail}` : where}`,
  ].map((line) => shorten(line, WIDTH - 1));
}

function wholeLines({ cause, total, findings }: Group): string[] {
  const places = findings.map(({ place, detail }) => `        ${place}${detail ? `: ${detail}` : ''}`);
  return [`${count(total).padStart(6)}  ${asSentence(cause)}`, ...places];
}

/** Fits a screen, unless it is to be `whole`. */
export function reportLines(groups: Group[], whole = false): string[] {
  const listed = new Set(whole ? groups : groups.slice(0, MOST_CAUSES));
  const lines = [...Map.groupBy(groups, ({ effect }) => effect)].flatMap(([effect, same]) => {
    const rest = same.filter((group) => !listed.has(group));
    const total = rest.reduce((sum, group) => sum + group.total, 0);
    const causes = rest.length === 1 ? '1 cause that is' : `${count(rest.length)} causes that are`;
    return [
      `${HEADINGS[effect]}:`,
      ...same.filter((group) => listed.has(group)).flatMap(whole ? wholeLines : briefLines),
      ...(rest.length > 0 ? [`${count(total).padStart(6)}  From ${causes} not listed here`] : []),
    ];
  });
  return whole || groups.length === 0 ? lines : [...lines, 'Pass --all for every place, with its details.'];
}

export function carriedLine(carried: Tally, source: Tally): string {
  const share = (what: keyof Tally): string => `${count(carried[what])} of ${count(source[what])} ${what}`;
  const calculations = source.calculations > 0 ? `, and ${share('calculations')}` : '';
  return `Carried over ${share('questions')} and ${share('conditions')}${calculations}.`;
}
