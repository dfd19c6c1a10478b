import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Setting } from '../../../../syntax/readers/control.ts';
import { pageData } from '../../state.ts';
import { builtInWords } from '../../translations/texts.ts';
import { Around, useLocales, type InputProps } from '../context.ts';
import { Stray } from '../frame.tsx';
import { typeOf } from '../../model/types.ts';
import { KeyedRows } from './rows.tsx';
import { WordsInput } from './text.tsx';

/** A fault that is named after a key cannot arise in a type without that key. */
function canArise(fault: string, own: Setting[]): boolean {
  const has = (settings: Setting[]): boolean => settings.some(({ name }) => name === fault);
  return has(own) || !pageData.format.types.some((type) => has(type.settings));
}

/** Wording by name, of which a form sets only a few: its built-in messages, or a question's errors. */
export function MessagesInput({ settings, ...props }: InputProps & { settings: Setting[] }): VNode {
  const { format } = pageData;
  const [main = 'en'] = useLocales();
  const type = typeOf(format.types, useContext(Around).field);
  const builtIn = (name: string): string | undefined =>
    builtInWords(format, name, main) ?? builtInWords(format, name, 'en');
  const choices = type
    ? settings
        .filter(({ name }) => canArise(name, type.settings))
        .map(({ name, label }) => ({ value: name, label }))
    : settings
        // Buttons and notices before the many errors.
        .toSorted((a, b) => Number(a.label.includes('{label}')) - Number(b.label.includes('{label}')))
        .map(({ name, label }) => ({ value: name, label: `${builtIn(name) ?? label} (${name})` }));
  return (
    <KeyedRows {...props} prompt="Choose a message to reword" choices={choices}>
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
