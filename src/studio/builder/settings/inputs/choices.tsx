import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Choice } from '../../../../syntax/readers/control.ts';
import { truthOf } from '../../../../syntax/readers/values.ts';
import { languageName } from '../../translations/language-names.ts';
import { Select } from '../../ui/select.tsx';
import { Toggle } from '../../ui/toggle.tsx';
import type { Binding } from '../binding.ts';
import { Around, useFault, useLocales, write, type ControlProps, type InputProps } from '../context.ts';
import { Fault } from '../frame.tsx';
import { isSet, scalarOf } from '../written.ts';

export function FlagInput({ at, control, label, hint }: ControlProps<'flag'>): VNode {
  const usual = control.isOnByDefault ?? false;
  return (
    <div class="s-flag">
      <Toggle
        label={label}
        hint={hint}
        checked={truthOf(scalarOf(at.value)) ?? usual}
        onChange={(isOn) => write(at, isOn === usual ? undefined : isOn)}
      />
      <Fault words={useFault(at.path)} />
    </div>
  );
}

/** A switch and, while it is on, the value that may stand in place of `true`. */
export function FlagOrInput({ at, control, label, hint, unset }: ControlProps<'flagOr'>): VNode {
  const { Input } = useContext(Around);
  const [main = 'en', ...others] = useLocales();
  const truth = truthOf(scalarOf(at.value));
  const isOn = truth ?? isSet(at.value);
  const isWords = control.other.kind === 'words';
  // “No” on the way to “None of these” would read as off, so such a word is given by locale.
  const isShielded = isWords && others.length === 0 && typeof at.value === 'object';
  const other: Binding = {
    path: at.path,
    value: isShielded ? Object.values(at.value as object)[0] : truth === undefined ? at.value : undefined,
    to: (next = true) =>
      at.to(isWords && typeof next === 'string' && truthOf(next) !== undefined ? { [main]: next } : next),
  };
  return (
    <div class="s-flag">
      <Toggle label={label} hint={hint} checked={isOn} onChange={(on) => write(at, on || undefined)} />
      {isOn && (
        <Input at={other} control={control.other} unset={unset} label={isWords ? 'Its label' : 'Only when'} />
      )}
    </div>
  );
}

export function ChoiceInput({ at, choices, unset, ...rest }: InputProps & { choices: Choice[] }): VNode {
  const written = scalarOf(at.value);
  const chosen =
    choices.find(({ value }) => value === written) ??
    choices.find(({ value }) => value.toLowerCase() === written.toLowerCase());
  // The choice that holds anyway is offered once, and choosing it removes the key.
  const usual = choices.find(({ label }) => label === unset);
  const offered = choices.filter((each) => each !== usual).map(({ value, label }) => [value, label] as const);
  return (
    <Select
      {...rest}
      value={chosen && chosen === usual ? '' : (chosen?.value ?? written)}
      options={[['', unset ?? 'Choose…'], ...offered]}
      onChange={(value) => write(at, value || undefined)}
      error={useFault(at.path)}
    />
  );
}

export function LanguageInput(props: InputProps): VNode {
  const choices = useLocales().map((value) => ({ value, label: languageName(value) }));
  return <ChoiceInput {...props} choices={choices} />;
}

interface TicksProps {
  choices: Choice[];
  isTicked: (value: string) => boolean;
  onTick: (value: string, isTicked: boolean) => void;
}

export function Ticks({ choices, isTicked, onTick }: TicksProps): VNode {
  return (
    <div class="s-ticks">
      {choices.map(({ value, label }) => (
        <label key={value}>
          <input
            type="checkbox"
            checked={isTicked(value)}
            onChange={({ currentTarget }) => onTick(value, currentTarget.checked)}
          />
          <span dir="auto">{label}</span>
        </label>
      ))}
    </div>
  );
}
