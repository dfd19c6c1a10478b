import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { TypeFormat } from '../../../../definition/format.ts';
import type { Setting } from '../../../../syntax/readers/control.ts';
import { pageData } from '../../state.ts';
import { builtInWords } from '../../translations/texts.ts';
import { Around, useLocales, type InputProps } from '../context.ts';
import { Stray } from '../frame.tsx';
import { optionListsOf, settingOf, typeOf } from '../../model/types.ts';
import { KeyedRows } from './rows.tsx';
import { WordsInput } from './text.tsx';

/** A fault that is named after a key arises only in a type with that key, or with a message of its own for it. */
function canArise(fault: string, type: TypeFormat): boolean {
  const { format } = pageData;
  if (settingOf(type, fault) ?? builtInWords(format, `${type.base ?? type.type}.${fault}`, 'en')) return true;
  if (fault === 'option' || fault === 'exclusive') return optionListsOf(type).length > 0;
  return !format.types.some((other) => settingOf(other, fault));
}

/** Wording by name, of which a form sets only a few: its built-in messages, or a question's errors. */
export function MessagesInput({ settings, ...props }: InputProps & { settings: Setting[] }): VNode {
  const { format } = pageData;
  const [main = 'en'] = useLocales();
  const type = typeOf(format.types, useContext(Around).field);
  const builtIn = (name: string): string | undefined =>
    builtInWords(format, name, main) ?? builtInWords(format, name, 'en');
  const choices = type
    ? settings.filter(({ name }) => canArise(name, type)).map(({ name, label }) => ({ value: name, label }))
    : settings
        // Buttons and notices before the many errors.
        .toSorted((a, b) => Number(a.label.includes('{label}')) - Number(b.label.includes('{label}')))
        .map(({ name, label }) => ({ value: name, label: `${builtIn(name) ?? label} (${name})` }));
  return (
    <KeyedRows {...props} prompt="Choose a message" choices={choices}>
      {(at, { value: name, label }) => {
        const control = settings.find((each) => each.name === name)?.control;
        if (control?.kind !== 'words') return <Stray at={at} label={name} hint="There is no such message." />;
        const usual = type && (builtIn(`${type.base ?? type.type}.${name}`) ?? builtIn(name));
        const slots = !type && builtIn(name)?.match(/{\w+}/g);
        const hint = slots ? `${slots.join(' and ')} will be filled in.` : undefined;
        return <WordsInput at={at} control={control} label={label} unset={usual} hint={hint} />;
      }}
    </KeyedRows>
  );
}
