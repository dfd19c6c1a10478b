/** A short way to `opens` and `closes`. They are keys of the definition, so the change is reviewed like any other. */
import { h, type Child } from 'hastscript';
import { Temporal } from 'temporal-polyfill';
import { runApart } from '../../check/apart.ts';
import type { SourceFile } from '../../definition/folder.ts';
import { applyEdits, readDocument, type Edit } from '../../editing/document/index.ts';
import { keepDraft } from '../../editing/save.ts';
import { workingCopy } from '../../editing/working-copy.ts';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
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
  return cardForm(visit.formUrl('/history/schedule'), 'Review the schedule', [
    h('h2', 'Schedule'),
    h('div.row', time('opens', 'Opens (optional)'), time('closes', 'Closes (optional)')),
    selectField({ name: 'timezone', label: 'Time zone', error: faults.timezone }, zones, typed.timezone),
  ]);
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
  const source = copy.current;
  const text = source && (await runApart(import.meta.url, editHere, { source, edits }));
  if (!source || text === undefined)
    throw new Refusal(409, 'The form’s draft cannot be read at present. Mend its text, or discard it.');
  if (!(await keepDraft(db, copy, { file: source.file, text }, person)))
    throw new Refusal(
      409,
      'Someone saved the draft at the same moment. Go back, and send the schedule again.',
    );
  return redirect(visit, editorUrl(visit, '/publish'));
}
