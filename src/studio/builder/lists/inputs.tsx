/** The settings of `optionsFrom`: its file, its columns, and the earlier answers that narrow it. */
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Setting } from '../../../syntax/readers/control.ts';
import { findEarlier, nameOf, outlineOf, viewAt } from '../logic/outline.ts';
import { typeOf } from '../model/types.ts';
import { keyIn, type Binding } from '../settings/binding.ts';
import {
  Around,
  useFault,
  useLocales,
  write,
  type ControlProps,
  type InputProps,
} from '../settings/context.ts';
import { Group, RemoveButton } from '../settings/frame.tsx';
import { NestedSettings } from '../settings/settings-list.tsx';
import { entriesOf, scalarOf } from '../settings/written.ts';
import { pageData, useBuilder } from '../state.ts';
import { languageName } from '../translations/language-names.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/select.tsx';
import { isMap } from '../values.ts';
import { UseFile } from './card.tsx';
import { useColumns } from './columns.ts';
import { listKindOf, sourceOf, withoutFile } from './source.ts';

type Choice = readonly [value: string, label: string];

const LONGEST_EXAMPLE = 24;

function useHeadings(): Choice[] {
  const columns = useColumns(...sourceOf(useContext(Around).owner))?.columns ?? [];
  return columns.map(({ heading, example }) => [
    heading,
    example ? `${heading} (${example.slice(0, LONGEST_EXAMPLE).toWellFormed()})` : heading,
  ]);
}

/** A heading may be written in another case than the file has. */
function among(headings: Choice[], written: string): string {
  return headings.find(([heading]) => heading.toLowerCase() === written.toLowerCase())?.[0] ?? written;
}

export function OptionsFromInput({ settings, ...props }: InputProps & { settings: Setting[] }): VNode {
  const { field } = useContext(Around);
  const type = typeOf(pageData.format.types, field);
  const { at } = props;
  const path = at.path.slice(0, -1);
  if (at.value === undefined) {
    return (
      <Group {...props}>
        {!pageData.isReadOnly && <UseFile path={path} kind={listKindOf(type)!} label="Upload a list" />}
      </Group>
    );
  }
  // Without its file, the rest means nothing.
  const to: Binding['to'] = (next) => (sourceOf(next)[0] ? at.to(next) : withoutFile(field, path, type));
  return <NestedSettings {...props} at={{ ...at, to, isImplied: true }} settings={settings} />;
}

export function ColumnInput({ at, control, unset, ...captions }: ControlProps<'column'>): VNode {
  const headings = useHeadings();
  const locales = useLocales();
  const error = useFault(at.path);
  const options = unset ? [['', unset] as const, ...headings] : headings;
  if (!control.isByLocale || (locales.length === 1 && !isMap(at.value))) {
    const value = among(headings, scalarOf(at.value));
    return (
      <Select
        {...captions}
        {...{ value, options, error }}
        onChange={(next) => write(at, next || undefined)}
      />
    );
  }
  const shared = scalarOf(at.value);
  const written = locales.map((locale) => among(headings, shared || scalarOf(entriesOf(at.value)[locale])));
  function choose(place: number, heading: string): void {
    // Every language needs a column once one has.
    const all = heading ? written.map((each, other) => (other === place ? heading : each || heading)) : [];
    const byLocale = Object.fromEntries(locales.map((locale, other) => [locale, all[other]]));
    write(at, new Set(all).size > 1 ? byLocale : all[0]);
  }
  return (
    <Group {...captions} fault={error}>
      {locales.map((locale, place) => (
        <Select
          key={locale}
          label={languageName(locale)}
          value={written[place]!}
          options={options}
          onChange={(heading) => choose(place, heading)}
        />
      ))}
    </Group>
  );
}

function useEarlierAnswers({ path }: Binding): Choice[] {
  const outline = outlineOf(
    useBuilder(({ value }) => value),
    pageData.format,
  );
  const view = viewAt(outline, path);
  return outline.questions
    .filter((question) => findEarlier(question.key, view) === question && !question.type?.members)
    .filter(({ type, written }) => type?.value ?? written.value)
    .map((question) => [question.key, nameOf(question, outline)]);
}

export function MatchesInput({ at, label, hint }: InputProps): VNode {
  const headings = useHeadings();
  const answers = useEarlierAnswers(at);
  const entries = Object.entries(entriesOf(at.value));
  const [, stored] = sourceOf(useContext(Around).owner);
  const free = headings.filter(
    ([heading]) => !entries.some(([column]) => among(headings, column) === heading),
  );
  const keyLike = (heading: string): string | undefined =>
    answers.find(([key]) => key.toLowerCase() === heading.toLowerCase())?.[0];

  function add(): void {
    const [heading] =
      free.find(([each]) => keyLike(each)) ?? free.findLast(([each]) => each !== stored) ?? free[0]!;
    write(keyIn(at, heading), keyLike(heading) ?? answers.at(-1)![0]);
  }

  return (
    <Group
      label={label}
      hint={answers.length > 0 ? hint : `${hint} Put a question above this one first.`}
      fault={useFault(at.path)}
    >
      <ul class="s-rows">
        {entries.map(([column, rule], place) => (
          <li key={place} class="s-nested">
            <div>
              <Select
                label="The column"
                value={among(headings, column)}
                options={headings.filter(
                  (each) => free.includes(each) || each[0] === among(headings, column),
                )}
                onChange={(heading) => write(at, Object.fromEntries(entries.with(place, [heading, rule])))}
              />
              <Select
                label="equals the answer to"
                value={scalarOf(rule)}
                options={answers}
                onChange={(key) => write(keyIn(at, column), key)}
              />
            </div>
            <RemoveButton
              name={`the match of ${column}`}
              onRemove={() => write(keyIn(at, column), undefined)}
            />
          </li>
        ))}
      </ul>
      {free.length > 0 && answers.length > 0 && (
        <Button label="Narrow by an answer" icon="plus" onClick={add} />
      )}
    </Group>
  );
}
