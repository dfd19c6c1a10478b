import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useFault, useLocales } from '../settings/context.ts';
import { Group, keepFocusNear } from '../settings/frame.tsx';
import { wordsIn } from '../settings/words.ts';
import { announce, edit, getState, pageData } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/select.tsx';
import { SortableList } from '../ui/sortable-list.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { addLanguage, moveLanguage, removeLanguage, renameLanguage } from './language-edits.ts';
import { findLanguage, knownLanguages, languageName } from './language-names.ts';
import { builtInWords, textsOf } from './texts.ts';

interface LanguagesProps {
  most: number;
  onAdd?: (locale: string) => void;
}

function AddLanguage({ most, onAdd }: LanguagesProps): VNode {
  const id = useId();
  const locales = useLocales();
  const [typed, setTyped] = useState('');
  const [error, setError] = useState<string>();

  function add(event: Event): void {
    event.preventDefault();
    const locale = findLanguage(typed);
    if (!locale) setError('Choose a language from the list, or type its code, such as pt-BR.');
    else if (locales.includes(locale)) setError(`The form already has ${languageName(locale)}.`);
    else if (locales.length >= most) setError(`A form can have ${most} languages at most.`);
    else if (edit(addLanguage(getState().value, locale))) {
      setTyped('');
      announce(`${languageName(locale)} was added.`);
      onAdd?.(locale);
    }
  }
  return (
    <form class="s-row s-adder t-add" data-own-undo onSubmit={add}>
      <TextInput
        label="Add a language"
        hideLabel
        placeholder="Add a language…"
        list={id}
        value={typed}
        error={error}
        onCommit={(text) => {
          setTyped(text);
          setError(undefined);
        }}
      />
      <datalist id={id}>
        {knownLanguages()
          .filter(({ locale }) => !locales.includes(locale))
          .map(({ locale, name, ownName }) => (
            <option key={locale} value={name} label={ownName && `${name} · ${ownName}`} />
          ))}
      </datalist>
      <Button label="Add" aria-label="Add the language" icon="plus" type="submit" />
    </form>
  );
}

function countTranslations(locale: string, locales: string[]): number {
  return textsOf(getState().value, pageData.format).filter(({ value }) => wordsIn(value, locale, locales))
    .length;
}

function LanguageList(): VNode {
  const locales = useLocales();
  const [leaving, setLeaving] = useState<{ locale: string; count: number }>();
  const move = (from: number, to: number): void =>
    void edit(moveLanguage(getState().value, pageData.format, locales[from]!, to));

  function remove(locale: string): void {
    setLeaving(undefined);
    if (edit(removeLanguage(getState().value, pageData.format, locale)))
      announce(`${languageName(locale)} was removed.`);
  }
  function askToRemove(event: Event, locale: string): void {
    const count = countTranslations(locale, locales);
    keepFocusNear(event);
    if (count > 0) setLeaving({ locale, count });
    else remove(locale);
  }
  return (
    <>
      <SortableList
        label="Languages, in order"
        class="t-languages"
        items={locales}
        nameOf={languageName}
        onMove={move}
      >
        {(locale, index) => (
          <>
            <span class="t-name">
              {languageName(locale)} {index === 0 && <span class="badge">Main</span>}
            </span>
            {index > 0 && (
              <>
                <Button
                  label="Make main"
                  kind="quiet"
                  aria-label={`Make main: ${languageName(locale)}`}
                  onClick={(event) => {
                    keepFocusNear(event);
                    move(index, 0);
                    announce(`${languageName(locale)} is now the main language.`);
                  }}
                />
                <Button
                  label={`Remove ${languageName(locale)}`}
                  icon="trash"
                  iconOnly
                  onClick={(event) => askToRemove(event, locale)}
                />
              </>
            )}
          </>
        )}
      </SortableList>
      {leaving && (
        <Dialog title={`Remove ${languageName(leaving.locale)}?`} onClose={() => setLeaving(undefined)}>
          <p>
            Its {leaving.count === 1 ? 'translation goes' : `${leaving.count} translations go`} too. Undo
            brings them back, and responses in this language are kept.
          </p>
          <div class="s-row">
            <Button label="Remove" kind="danger" onClick={() => remove(leaving.locale)} />
            <Button label="Keep it" autofocus onClick={() => setLeaving(undefined)} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function OnlyLanguage({ locale }: { locale: string }): VNode {
  const options = knownLanguages().map((each) => [each.locale, each.name] as const);
  return (
    <Select
      label="The form is written in"
      value={locale}
      options={
        options.some(([each]) => each === locale) ? options : [[locale, languageName(locale)], ...options]
      }
      onChange={(to) => edit(renameLanguage(getState().value, pageData.format, to), { gather: 'language' })}
    />
  );
}

export function Languages(props: LanguagesProps): VNode {
  const [main = 'en', ...others] = useLocales();
  const unworded = [main, ...others].filter((locale) => !builtInWords(pageData.format, 'submit', locale));
  const hint =
    others.length > 0
      ? `Where a translation is missing, people read the ${languageName(main)} text.`
      : undefined;
  return (
    <Group label="Languages" hideLabel={others.length === 0} hint={hint} fault={useFault(['locales'])}>
      {others.length > 0 ? <LanguageList /> : <OnlyLanguage locale={main} />}
      <AddLanguage {...props} />
      {unworded.length > 0 && (
        <p class="b-hint">
          Askwell has no buttons and messages of its own in {unworded.map(languageName).join(' or ')}. They
          stay in English until you translate them{others.length > 0 ? ' under Translations' : ' in Settings'}
          .
        </p>
      )}
    </Group>
  );
}
