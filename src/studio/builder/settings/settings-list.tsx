/** The controls for the keys of one map, under their headings. */
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { SECTIONS, type Control, type Setting } from '../../../syntax/readers/control.ts';
import { truthOf } from '../../../syntax/readers/values.ts';
import { useBuilder } from '../state.ts';
import { isOn, isWithin, valueAt, type Entries } from '../values.ts';
import { keptAs, keyIn, type Binding } from './binding.ts';
import { Around, useCaution, useFault, type InputProps } from './context.ts';
import { Fold, Group, Stray } from './frame.tsx';
import { entriesOf, isSet, scalarOf } from './written.ts';

interface ListProps {
  at: Binding;
  settings: Setting[];
  /** Those that are edited elsewhere. */
  omit?: (setting: Setting) => boolean;
  /** What a site's own type gives keys that are left out. */
  defaults?: Entries;
  /** Each heading has a card of its own. */
  isSheet?: boolean;
}

const SAY_THEIR_OWN: Control['kind'][] = [
  'expression',
  'flagOr',
  'checks',
  'languages',
  'list',
  'screenOuts',
  'quotas',
  'receipts',
];

/** A switch that is on, or any other value. */
function isInEffect(value: unknown): boolean {
  return truthOf(scalarOf(value)) ?? isSet(value);
}

function One({ at, setting, defaults }: Pick<ListProps, 'at' | 'defaults'> & { setting: Setting }): VNode {
  const { Input } = useContext(Around);
  const { name, label, hint, control, isRequired } = setting;
  const usual = valueAt(defaults, [name]);
  const key = keyIn(at, name);
  const caution = useCaution(key.path);
  return (
    <div data-setting={name}>
      <Input
        at={isRequired ? keptAs(key, control.kind === 'answers' ? {} : '') : key}
        control={control.kind === 'flag' && isOn(usual) ? { ...control, isOnByDefault: true } : control}
        label={label}
        hideLabel={label === setting.section}
        hint={hint || undefined}
        unset={setting.unset ?? (scalarOf(usual) || undefined)}
      />
      {caution && !SAY_THEIR_OWN.includes(control.kind) && <p class="s-caution">{caution}</p>}
    </div>
  );
}

function Section({ at, settings, defaults }: ListProps): VNode {
  const advanced = settings.filter(({ isAdvanced }) => isAdvanced);
  // Whether a question is shown comes before whether it is required.
  const basic = settings
    .filter(({ isAdvanced }) => !isAdvanced)
    .toSorted((a, b) => Number(b.name === 'when') - Number(a.name === 'when'));
  const isFaulty = useBuilder(({ problems }) =>
    problems.some(({ path }) => advanced.some(({ name }) => isWithin(path, [...at.path, name]))),
  );
  const isInUse = advanced.some(
    ({ name, control }) => !['key', 'fixed'].includes(control.kind) && isSet(valueAt(at.value, [name])),
  );
  const draw = (setting: Setting): VNode => (
    <One key={setting.name} at={at} setting={setting} defaults={defaults} />
  );
  return (
    <>
      {basic.map(draw)}
      {advanced.length > 0 && (
        <Fold title="Advanced" isDue={isFaulty || isInUse}>
          {advanced.map(draw)}
        </Fold>
      )}
    </>
  );
}

export function SettingsList({ at, settings, omit, defaults, isSheet }: ListProps): VNode {
  const around = useContext(Around);
  const written = entriesOf(at.value);
  const shown = settings.filter((setting) => {
    const { name, needs } = setting;
    return (
      !omit?.(setting) && (!needs || isInEffect(written[needs] ?? defaults?.[needs]) || isSet(written[name]))
    );
  });
  // Outside a sheet, all that is advanced is folded away together, at the end.
  const folded = isSheet ? [] : shown.filter(({ isAdvanced }) => isAdvanced);
  const sections = [undefined, ...SECTIONS]
    .map((title) => ({
      title,
      members: shown.filter((each) => each.section === title && !folded.includes(each)),
    }))
    .filter(({ members }) => members.length > 0);
  const unknown = Object.keys(written).filter((key) => !settings.some(({ name }) => name === key));
  const Heading = around.owner ? 'h4' : 'h3';
  const frame = isSheet ? 'b-card s-section' : 's-section';
  return (
    <Around.Provider value={{ ...around, owner: at.value }}>
      <div class="s-settings">
        {unknown.length > 0 && (
          <div class={frame}>
            {unknown.map((name) => (
              <Stray
                key={name}
                at={keyIn(at, name)}
                label={name}
                hint="Askwell does not know this setting here."
              />
            ))}
          </div>
        )}
        {sections.map(({ title, members }) => (
          <div key={title ?? ''} class={frame}>
            {title && <Heading>{title}</Heading>}
            <Section at={at} settings={members} defaults={defaults} />
          </div>
        ))}
        <Section at={at} settings={folded} defaults={defaults} />
      </div>
    </Around.Provider>
  );
}

export function NestedSettings({ settings, ...props }: InputProps & { settings: Setting[] }): VNode {
  return (
    <Group {...props} fault={useFault(props.at.path, true)}>
      <SettingsList at={props.at} settings={settings} />
    </Group>
  );
}
