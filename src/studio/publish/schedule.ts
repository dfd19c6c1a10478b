/** A short way to `opens` and `closes`. They are keys of the definition, so a change is a new version. */
import { h, type Child } from 'hastscript';
import { Temporal } from 'temporal-polyfill';
import { runApart } from '../../check/apart.ts';
import type { SourceFile } from '../../definition/folder.ts';
import { applyEdits, readDocument, type Edit } from '../../editing/document/index.ts';
import { keepDraft } from '../../editing/save.ts';
import { hasDiverged, workingCopy, type WorkingCopy } from '../../editing/working-copy.ts';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { publishesToStore, showAtOnce } from '../../catalogue/follow.ts';
import { publish } from '../../publishing/publish.ts';
import { publisherOf } from '../../publishing/publisher.ts';
import { review } from '../../publishing/review.ts';
import { isError } from '../../syntax/diagnostic.ts';
import { cardForm, inputField, selectField, type SelectOption } from '../controls.ts';
import { editorUrl } from '../editor/state.ts';
import { redirect, type Faults } from '../page.ts';
import type { FormVisit } from '../route.ts';

type Schedule = Record<'opens' | 'closes' | 'timezone', string>;

/** As the controls hold it: times on the wall of its zone. */
function scheduleOf({ opens, closes, timezone = 'UTC' }: Definition): Schedule {
  const local = (iso?: string): string =>
    iso
      ? Temporal.Instant.from(iso)
          .toZonedDateTimeISO(timezone)
          .toPlainDateTime()
          .toString({ smallestUnit: 'minute' })
      : '';
  return { opens: local(opens), closes: local(closes), timezone };
}

function zonesWith(own: string): string[] {
  return [...new Set(['UTC', own, ...Intl.supportedValuesOf('timeZone')])];
}

function typedIn({ body, form }: FormVisit): Schedule {
  const live = scheduleOf(form.definition);
  const typed = (name: keyof Schedule): string => body.get(name)?.trim() ?? live[name];
  return { opens: typed('opens'), closes: typed('closes'), timezone: typed('timezone') };
}

export function scheduleCard(visit: FormVisit, faults: Faults): Child {
  if (visit.role !== 'owner') return null;
  const typed = typedIn(visit);
  const time = (name: 'opens' | 'closes', label: string): Child =>
    inputField({ name, label, error: faults[name] }, { type: 'datetime-local', value: typed[name] });
  const zones = zonesWith(scheduleOf(visit.form.definition).timezone).map((zone): SelectOption => [
    zone,
    zone.replaceAll('_', ' '),
  ]);
  return cardForm(
    visit.formUrl('/history/schedule'),
    publishesToStore(visit.services) ? 'Save the schedule' : 'Review the schedule',
    [
      h('h2', 'Schedule'),
      h('div.row', time('opens', 'Opens (optional)'), time('closes', 'Closes (optional)')),
      selectField({ name: 'timezone', label: 'Time zone', error: faults.timezone }, zones, typed.timezone),
    ],
  );
}

function isTime(typed: string): boolean {
  return /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d)?$/.test(typed) && !Number.isNaN(Date.parse(typed));
}

export function scheduleFaults(visit: FormVisit): Faults | undefined {
  const { opens, closes, timezone } = typedIn(visit);
  const advice = 'as a date and a time, such as 2027-03-01 09:00.';
  if (opens && !isTime(opens)) return { opens: `Give the opening ${advice}` };
  if (closes && !isTime(closes)) return { closes: `Give the closing ${advice}` };
  if (opens && closes && closes <= opens) return { closes: 'The form must close after it opens.' };
  const zones = zonesWith(scheduleOf(visit.form.definition).timezone);
  return zones.includes(timezone) ? undefined : { timezone: 'Choose a time zone from the list.' };
}

/** In a thread of its own. Gives nothing for a text that cannot be parsed. */
export function editHere({ source, edits }: { source: SourceFile; edits: Edit[] }): string | undefined {
  return readDocument(source).fault ? undefined : applyEdits(source, edits);
}

async function edited(source: SourceFile | undefined, edits: Edit[]): Promise<SourceFile | undefined> {
  const text = source && (await runApart(import.meta.url, editHere, { source, edits }));
  return source && text !== undefined ? { file: source.file, text } : undefined;
}

/** Publishes the live text with these edits alone, so that a draft's unfinished work stays unpublished. */
async function publishAlone(
  { services, person }: FormVisit,
  copy: WorkingCopy,
  edits: Edit[],
): Promise<void> {
  const source = await edited(copy.original, edits);
  if (!source)
    throw new Refusal(
      409,
      'The live version’s text is not in the store, so its schedule cannot be changed here.',
    );
  const publisher = publisherOf(services);
  const { definition, errors, harm, replaces } = await review(publisher, source);
  const fault = errors[0] ?? harm.find(isError);
  if (!definition || fault) throw new Refusal(409, `The schedule was not changed: ${fault?.message}.`);
  await publish(publisher, { definition, source, origin: 'studio', actor: person.name, replaces });
  await showAtOnce(services);
}

export async function postSchedule(visit: FormVisit): Promise<Response> {
  const { services, workspace, form, db, person } = visit;
  const [live, typed] = [scheduleOf(form.definition), typedIn(visit)];
  const changed = (['opens', 'closes', 'timezone'] as const).filter((key) => typed[key] !== live[key]);
  if (changed.length === 0)
    return redirect(visit, visit.formUrl('/history'), 'That is the schedule already.');
  const edits = changed.map((key): Edit =>
    typed[key] ? { op: 'set', path: [key], value: typed[key] } : { op: 'remove', path: [key] },
  );

  const copy = await workingCopy(services, workspace, form.handle);
  const draft = await edited(copy.current, edits);
  if (!publishesToStore(services)) {
    if (draft && (await keepDraft(db, copy, draft, person)))
      return redirect(visit, editorUrl(visit, '/publish'));
    throw new Refusal(
      409,
      'The form’s draft has a fault, or has just been saved. Set the schedule in the builder.',
    );
  }
  await publishAlone(visit, copy, edits);
  // A draft gets the schedule too. One that cannot is shown as behind the live form.
  const now = await workingCopy(services, workspace, form.handle);
  if (draft && now.draft && now.draft.text === copy.draft?.text && !hasDiverged(copy))
    await keepDraft(db, now, { ...draft, isMerged: true }, person);
  return redirect(visit, visit.formUrl('/history'), 'The schedule is saved, and live.');
}
