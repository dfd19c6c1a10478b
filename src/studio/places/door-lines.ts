/** Everyone who has a place, as the few words that the list for the door needs. */
import { answersAt } from '../../engine/answers-at.ts';
import type { Claim, Pool } from '../../engine/claims.ts';
import { fieldsOf, isRepeat, type Field } from '../../engine/form.ts';
import type { Answers } from '../../engine/submission.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { rosterOf, type RosterEntry } from '../../store/places/roster.ts';
import { excerptsOf, labelOf, shorten, versionReader } from '../inbox/previews.ts';
import type { FormVisit } from '../route.ts';
import { answersTo, nameAmong, whoIn } from '../../results/who.ts';

export interface DoorLine {
  /** The value of the option that it is listed under, if it chose one. */
  option?: string;
  name: string;
  address: string;
  /** Such as "Guests: Ann, Bo". */
  party: string[];
  places: number;
}

/** Stated in docs/limits.md. */
export const MOST_LINES = 2000;
/** Only so many whole responses are in memory at once. */
const BATCH = 100;

/** Where the instances of a repeat choose for themselves, `claims` picks those that chose this option. */
function partyIn(answers: Answers, localised: FullLocalisedForm, claims: Claim[]): string[] {
  const isChosenIn = (start: string): boolean => claims.some(({ path }) => path?.startsWith(start));
  const choosing = fieldsOf(localised.form).filter(({ key }) => isChosenIn(`${key}[`));
  const namesIn = (field: Field): string => {
    if (!isRepeat(field)) return answersTo([field], answers, localised);
    const name = nameAmong(field.fields);
    return answersAt(answers, [field.key])
      .filter((_, index) => choosing.length === 0 || isChosenIn(`${field.key}[${index}].`))
      .map(([, instance]) => answersTo(name, instance as Answers, localised))
      .filter(Boolean)
      .join(', ');
  };
  return (choosing.length > 0 ? choosing : whoIn(localised.form).party).flatMap((field) => {
    const names = namesIn(field);
    return names ? `${labelOf(field)}: ${names}` : [];
  });
}

function linesOf(entry: RosterEntry, localised: FullLocalisedForm, question: string | undefined): DoorLine[] {
  const { answers } = entry.submission;
  const who = whoIn(localised.form);
  const address = answersTo(who.address ? [who.address] : [], answers, localised);
  const name =
    answersTo(who.name, answers, localised) ||
    address ||
    (who.name.length === 0 ? shorten(excerptsOf(answers, localised)[0]?.text ?? '') : '');
  const line = (claims: Claim[]): DoorLine => ({
    option: claims[0]!.value,
    name,
    address: address === name ? '' : address,
    party: partyIn(answers, localised, claims),
    places: claims.reduce((sum, { amount }) => sum + amount, 0),
  });
  const chosen = entry.claims.filter((claim) => claim.kind === 'option' && claim.name === question);
  if (chosen.length === 0) return [line(entry.claims.slice(0, 1))];
  return [...Map.groupBy(chosen, ({ value }) => value).values()].map(line);
}

/** In the order of arrival, with a line for each option of `question` that a response chose. */
export async function doorLines(
  visit: FormVisit,
  pool: Pool,
  question: string | undefined,
): Promise<{ lines: DoorLine[]; isWhole: boolean }> {
  const { services, form, request } = visit;
  const localisedOf = versionReader(visit);
  const lines: DoorLine[] = [];
  let after: number | undefined;
  do {
    const query = { outcome: 'complete', pool, after, size: BATCH } as const;
    const { entries, hasMore } = await rosterOf(services.store.reports, form.id, query);
    for (const entry of entries) {
      const own = linesOf(entry, await localisedOf(entry.submission.version), question);
      // Someone who takes no place has said that they are not coming.
      lines.push(
        ...own.filter(
          ({ option, places }) => places > 0 && (pool.kind !== 'option' || option === pool.value),
        ),
      );
      if (lines.length > MOST_LINES) return { lines: lines.slice(0, MOST_LINES), isWhole: false };
    }
    after = hasMore ? entries.at(-1)!.seq : undefined;
  } while (after !== undefined && !request.signal.aborted);
  return { lines, isWhole: after === undefined };
}
