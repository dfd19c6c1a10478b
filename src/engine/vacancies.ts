/** What a visitor or an agent may know of a form's places. It is advice: only a write decides about the last one. */
import { answersAt } from './answers-at.ts';
import { faultFor, type Fault } from './faults.ts';
import { everyField, type Field, type Form, type Option, type Page } from './form.ts';
import { listOf } from './input.ts';
import { piped } from './judge.ts';
import type { LocalisedForm, Messages } from './localised-form.ts';
import { onceEach } from './once-each.ts';
import { fillCounted } from './plurals.ts';
import type { Submission } from './submission.ts';
import type { Slot, Verdict } from './verdict.ts';

export interface Vacancy {
  capacity: number;
  left: number;
  /** The responses on the waiting list that ask for it. */
  waiting: number;
}

export interface OptionVacancy extends Vacancy {
  /** A path with no index, such as `guests.slot`. */
  field: string;
  value: string;
  /** The response that is being changed has a place in it. */
  held?: true;
}

export interface Vacancies {
  /** A new response gets no place: the form has none left, or a question that everyone must answer has none. */
  full: boolean;
  /** What does not fit joins the waiting list, and is not refused. */
  waitlist: boolean;
  /** Under the form's `limit`. */
  form?: Vacancy;
  options: OptionVacancy[];
}

/** The stored response that a page changes. */
export type Holder = Pick<Submission, 'answers' | 'outcome'>;

/** Words beside an option, or above the form. `total` is for a page that knows no counts. */
export interface PlaceMark {
  state: 'total' | 'open' | 'held' | 'waitlist' | 'full';
  text: string;
}

export function hasCapacity<T>({ options }: Field<T>): boolean {
  return !!options?.some(({ capacity }) => capacity !== undefined);
}

const hasCapacityIn = /* @__PURE__ */ onceEach((pages: Page<unknown>[]) =>
  everyField(pages).some(hasCapacity),
);

/** Whether it has a `limit` or a `capacity`. */
export function hasPlaces<T>({ limit, pages }: Pick<Form<T>, 'limit' | 'pages'>): boolean {
  return limit !== undefined || hasCapacityIn(pages);
}

function withoutIndexes(path: string): string {
  return path.replace(/\[\d+]/g, '');
}

const indexOf = /* @__PURE__ */ onceEach(
  ({ options }: Vacancies) => new Map(options.map((each) => [`${each.field} ${each.value}`, each])),
);

export function vacancyOf(places: Vacancies, path: string, value: string): OptionVacancy | undefined {
  return indexOf(places).get(`${withoutIndexes(path)} ${value}`);
}

/** Someone who changes their answers is in already. If they have a place, they never trade it for the waiting list. */
export function asSeenBy(places: Vacancies, holder: Holder | undefined): Vacancies {
  if (!holder) return places;
  const hasPlace = holder.outcome === 'complete';
  const options = places.options.map((option): OptionVacancy => {
    const chosen = answersAt(holder.answers, option.field.split('.'));
    const isHeld = hasPlace && chosen.some(([, value]) => value === option.value);
    return isHeld ? { ...option, held: true } : option;
  });
  return { full: false, waitlist: !hasPlace, options };
}

function counting(template: string, number: number, { locale }: LocalisedForm): string {
  return fillCounted(template, { number }, locale);
}

/** Nothing for an option that has no capacity, here or in the live version. */
export function optionMark(
  places: Vacancies | undefined,
  { path, scope }: Pick<Slot, 'path' | 'scope'>,
  { value, capacity }: Option,
): PlaceMark | undefined {
  if (capacity === undefined) return undefined;
  const { localised, prefix } = scope;
  const { messages } = localised;
  if (!places) return { state: 'total', text: counting(messages.placesInAll!, capacity, localised) };
  const vacancy = vacancyOf(places, path, value);
  if (!vacancy) return undefined;
  if (vacancy.held) return { state: 'held', text: messages.optionHeld! };
  // The same seats must fit the form too. An instance of a repeat is counted apart from them.
  const left = Math.min(vacancy.left, (prefix ? undefined : places.form?.left) ?? Infinity);
  if (left > 0) return { state: 'open', text: counting(messages.optionLeft!, left, localised) };
  return places.waitlist
    ? { state: 'waitlist', text: messages.optionWaitlist! }
    : { state: 'full', text: messages.optionFull! };
}

/** A dropdown's option can hold only text. */
export function markedLabel(label: string, mark: PlaceMark | undefined): string {
  return mark ? `${label} – ${mark.text}` : label;
}

/** What stands above the questions. Its text is empty where there is nothing to say. */
export function formMark(
  places: Vacancies | undefined,
  localised: LocalisedForm,
  holder?: Holder,
): PlaceMark {
  const { form, messages } = localised;
  if (holder) return { state: 'held', text: '' };
  if (places?.full) {
    return places.waitlist
      ? { state: 'waitlist', text: messages.willWait! }
      : { state: 'full', text: messages.noPlaces! };
  }
  const number = places ? places.form?.left : form.limit;
  const lines = [
    number !== undefined &&
      counting(places ? messages.placesLeft! : messages.placesInAll!, number, localised),
    // A party may be too large for what is left, and the last place may go while the person types.
    (places ?? form).waitlist && messages.mayWait,
  ];
  return { state: places ? 'open' : 'total', text: lines.filter(Boolean).join('\n') };
}

/** The chosen options that the server would refuse, going by these counts. */
export function fullChoices({ slots }: Verdict, places: Vacancies | undefined): Fault[] {
  if (!places || places.waitlist) return [];
  return [...slots.values()].flatMap(({ field, path, value, scope }) => {
    const full = field.options?.find((option) => {
      const vacancy = listOf(value).includes(option.value) && vacancyOf(places, path, option.value);
      return vacancy && vacancy.left === 0 && !vacancy.held;
    });
    if (!full) return [];
    const named = { ...field, label: piped(field.label, scope) };
    const fault = faultFor(scope.localised, named, path, [
      'capacity',
      piped(full.label ?? full.value, scope),
    ]);
    return { ...fault, message: scope.title + fault.message };
  });
}

/** Those that a page with places may show. */
export const PLACE_MESSAGES = [
  'placesInAll',
  'placesLeft',
  'noPlaces',
  'mayWait',
  'willWait',
  'optionLeft',
  'optionFull',
  'optionWaitlist',
  'optionHeld',
  'capacity',
] as const satisfies (keyof Messages)[];
