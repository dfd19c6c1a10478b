/** Every text of the form, with one language beside another. */
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../engine/limits.ts';
import { useLocales } from '../settings/context.ts';
import { announce, pageData, useValue } from '../state.ts';
import { afterRender } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/select.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { languageName } from './language-names.ts';
import { Languages } from './languages.tsx';
import { TextRow } from './text-row.tsx';
import { isMissing, messagesOf, sourceOf, textsOf, type FormText } from './texts.ts';

/** Texts on the screen at once, so that a keystroke costs the same in a form of any length. */
const PAGE = 50;

const idOf = ({ path }: FormText): string => path.join();

interface Pair {
  from: string;
  to: string;
  locales: string[];
}

function TextPages({ texts, ...pair }: Pair & { texts: FormText[] }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(0);
  const last = Math.ceil(texts.length / PAGE) - 1;
  const page = Math.min(wanted, last);
  const shown = texts.slice(page * PAGE, (page + 1) * PAGE);
  const boxes = (): HTMLElement[] => [...(holder.current?.querySelectorAll('textarea') ?? [])];

  function turn(to: number): void {
    if (to < 0 || to > last) return;
    setWanted(to);
    afterRender(() => boxes()[0]?.focus());
  }
  function next(box: Element): void {
    const following = boxes()[boxes().indexOf(box as HTMLElement) + 1];
    if (following) following.focus();
    else if (page < last) turn(page + 1);
    else announce('That was the last text.');
  }
  return (
    <div ref={holder}>
      {[...Map.groupBy(shown, ({ owner }) => owner.path.join() + (owner.path.length ? '' : owner.title))].map(
        ([id, members]) => (
          <div key={id} class="b-card t-owner">
            <h3 dir="auto">{members[0]!.owner.title}</h3>
            <ul>
              {members.map((text) => (
                <TextRow key={idOf(text)} text={text} onNext={next} {...pair} />
              ))}
            </ul>
          </div>
        ),
      )}
      {last > 0 && (
        <nav class="t-pages" aria-label="Pages of texts">
          <Button label="Previous" aria-disabled={page === 0} onClick={() => turn(page - 1)} />
          <span>
            {page * PAGE + 1} to {page * PAGE + shown.length} of {texts.length}
          </span>
          <Button label="Next" aria-disabled={page === last} onClick={() => turn(page + 1)} />
        </nav>
      )}
    </div>
  );
}

function Texts({ form, own, ...pair }: Pair & { form: unknown; own: FormText[] }): VNode {
  const { format } = pageData;
  const { from, to, locales } = pair;
  const [showsMessages, setShowsMessages] = useState(false);
  const [onlyMissing, setOnlyMissing] = useState(false);
  const [search, setSearch] = useState('');
  const messages = messagesOf(form, format);
  const texts = showsMessages ? messages : own;
  const isOpen = (text: FormText): boolean => isMissing(text, to, locales, format);
  const [missing, missingMessages] = [own, messages].map((all) => all.filter(isOpen).length) as [
    number,
    number,
  ];
  const open = showsMessages ? missingMessages : missing;

  // What matches is settled when the filter changes, so that a row does not vanish as it is typed in.
  const filter = [showsMessages, onlyMissing, search, from, to, texts.length];
  const matching = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    const has = (text: FormText): boolean =>
      [from, to].some((locale) => sourceOf(text, locale, locales, format).toLowerCase().includes(wanted));
    return new Set(texts.filter((text) => (!onlyMissing || isOpen(text)) && has(text)).map(idOf));
  }, filter);
  const shown = texts.filter((text) => matching.has(idOf(text)));
  const counted = (label: string, count: number): string =>
    count > 0 ? `${label} (${count} missing)` : label;

  return (
    <>
      <div class="t-progress">
        <progress
          aria-label={`Translated into ${languageName(to)}`}
          max={texts.length}
          value={texts.length - open}
        />
        <span>{open > 0 ? `${open} of ${texts.length} missing` : 'Nothing is missing'}</span>
      </div>
      <div class="t-filters">
        <div class="t-parts" role="group" aria-label="Which texts">
          <Button
            label={counted('Your texts', missing)}
            kind="quiet"
            aria-pressed={!showsMessages}
            onClick={() => setShowsMessages(false)}
          />
          <Button
            label={counted('Buttons and messages', missingMessages)}
            kind="quiet"
            aria-pressed={showsMessages}
            onClick={() => setShowsMessages(true)}
          />
        </div>
        <div data-own-undo>
          <TextInput
            label="Search the texts"
            hideLabel
            placeholder="Search"
            inputMode="search"
            value={search}
            onCommit={setSearch}
          />
        </div>
        <Toggle label="Only what is missing" checked={onlyMissing} onChange={setOnlyMissing} />
      </div>
      {shown.length > 0 ? (
        <TextPages key={filter.slice(0, -1).join()} texts={shown} {...pair} />
      ) : (
        <p class="b-card muted">
          {search.trim() ? 'No text matches that search.' : 'There is nothing left to translate here.'}
        </p>
      )}
    </>
  );
}

export function Translations(): VNode {
  const { format } = pageData;
  const form = useValue([]);
  const locales = useLocales();
  const [chosen, setChosen] = useState<{ from?: string; to?: string }>({});
  const [main = 'en', second] = locales;
  const to = locales.find((each) => each === chosen.to) ?? second;
  const sources = locales.filter((each) => each !== to);
  const from = sources.find((each) => each === chosen.from) ?? sources[0] ?? main;
  const own = to ? textsOf(form, format) : [];
  const withCount = (locale: string): [string, string] => {
    const { length } = own.filter((text) => isMissing(text, locale, locales, format));
    return [locale, languageName(locale) + (length > 0 ? ` (${length} missing)` : '')];
  };
  return (
    <>
      <fieldset class="b-card t-setup" disabled={pageData.isReadOnly}>
        {!to && <p class="muted">Add a language, and then translate each text beside its original.</p>}
        <Languages most={LIMITS.locales} onAdd={(locale) => setChosen({ ...chosen, to: locale })} />
      </fieldset>
      {to && (
        <>
          <div class="t-pair">
            <Select
              label="From"
              value={from}
              options={sources.map((each) => [each, languageName(each)])}
              onChange={(locale) => setChosen({ to, from: locale })}
            />
            <Select
              label="Into"
              value={to}
              options={locales.map(withCount)}
              onChange={(locale) => setChosen({ ...chosen, to: locale })}
            />
          </div>
          <Texts form={form} own={own} from={from} to={to} locales={locales} />
        </>
      )}
    </>
  );
}
