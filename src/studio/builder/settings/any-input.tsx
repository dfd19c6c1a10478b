/** The one place that says which input each kind of control gets. */
import type { VNode } from 'preact';
import type { Control } from '../../../syntax/readers/control.ts';
import { Checks, Condition, ExpressionEditor } from '../logic/index.ts';
import { ColourInput } from '../look/colour-input.tsx';
import { ThemePicker } from '../look/theme-picker.tsx';
import { Languages } from '../translations/languages.tsx';
import { isMap } from '../values.ts';
import { asFlags, asMap } from './binding.ts';
import type { InputProps } from './context.ts';
import { Group, Stray } from './frame.tsx';
import { AmountInput } from './inputs/amounts.tsx';
import { AnswersInput, OwnAnswerInput } from './inputs/answers.tsx';
import { ChoiceInput, FlagInput, FlagOrInput, LanguageInput } from './inputs/choices.tsx';
import { DateInput, TimeInput, ZoneInput } from './inputs/dates.tsx';
import { FileTypesInput } from './inputs/file-types.tsx';
import { ListInput } from './inputs/lists.tsx';
import { MessagesInput } from './inputs/messages.tsx';
import { KeyInput, OptionValueInput } from './inputs/names.tsx';
import { FaultsInput, QuestionInput, QuestionsInput } from './inputs/question-lists.tsx';
import { FixedValue, NumberInput, PlainInput, SuggestingInput, WordsInput } from './inputs/text.tsx';
import { NestedSettings } from './settings-list.tsx';
import { DURATION, SIZE } from './spellings.ts';
import { QuotaNamesInput, QuotasInput } from '../life/quotas.tsx';
import { AddressInput, ReceiptsInput } from '../life/receipts.tsx';
import { ScreenOutsInput } from '../life/screen-outs.tsx';
import { SeatsInput } from '../life/seats.tsx';
import { FileInput } from '../files/file-input.tsx';
import { ColumnInput, MatchesInput, OptionsFromInput } from '../lists/inputs.tsx';
import { SOURCE } from '../lists/source.ts';

const TAKE_LISTS: Control['kind'][] = [
  'list',
  'fileTypes',
  'languages',
  'answer',
  'faults',
  'checks',
  'endings',
  'fields',
  'pages',
  'options',
  'screenOuts',
  'quotaNames',
  'quotas',
  'receipts',
];
const TAKE_MAPS: Control['kind'][] = [
  'column',
  'matches',
  'words',
  'flagOr',
  'keys',
  'answer',
  'answers',
  'faults',
  'endings',
  'receipts',
];

/** More wordings than this are picked from a menu. */
const FEW_WORDINGS = 6;

function hasWrongShape({ kind }: Control, value: unknown): boolean {
  return Array.isArray(value) ? !TAKE_LISTS.includes(kind) : isMap(value) && !TAKE_MAPS.includes(kind);
}

export function AnyInput({ control, ...props }: InputProps & { control: Control }): VNode | null {
  if (hasWrongShape(control, props.at.value))
    return <Stray {...props} hint="This value has the wrong shape." />;
  const { path } = props.at;
  const [owner, name] = [path.slice(0, -1), path.at(-1)];
  switch (control.kind) {
    case 'words':
      return <WordsInput {...props} control={control} />;
    case 'text':
      if (!control.suggestions) return <PlainInput {...props} isCode={control.isCode} />;
      return (
        <SuggestingInput {...props} suggestions={control.suggestions} ownLabel={`${props.label}: your own`} />
      );
    case 'pattern':
      return <SuggestingInput {...props} suggestions={control.suggestions} ownLabel="Regular expression" />;
    case 'flag':
      return <FlagInput {...props} control={control} />;
    case 'flagOr':
      // The switch is on the question's card.
      if (name === 'required') return <Condition path={owner} name={name} />;
      return <FlagOrInput {...props} control={control} />;
    case 'number':
      return <NumberInput {...props} control={control} />;
    case 'choice':
      return <ChoiceInput {...props} choices={control.choices} />;
    case 'date':
    case 'datetime':
    case 'moment':
      return <DateInput {...props} control={{ kind: control.kind }} />;
    case 'time':
      return <TimeInput {...props} />;
    case 'timezone':
      return <ZoneInput {...props} />;
    case 'duration':
      return <AmountInput {...props} measure={DURATION} />;
    case 'size':
      return <AmountInput {...props} measure={SIZE} />;
    case 'file':
      return <FileInput {...props} control={control} />;
    case 'column':
      return <ColumnInput {...props} control={control} />;
    case 'matches':
      return <MatchesInput {...props} />;
    case 'fileTypes':
      return <FileTypesInput {...props} control={control} />;
    case 'expression':
      if (control.isSeats) return <SeatsInput {...props} />;
      if (name === 'when') return <Condition path={owner} name={name} />;
      return <ExpressionEditor path={path} label={props.label} hint={props.hint} isValue={control.isValue} />;
    case 'checks':
      return (
        <Group label={props.label} hideLabel={props.hideLabel}>
          <Checks path={owner} />
        </Group>
      );
    case 'key':
      return <KeyInput {...props} />;
    case 'optionValue':
      return <OptionValueInput {...props} />;
    case 'fieldName':
      return control.isMailAddress ? <AddressInput {...props} /> : <QuestionInput {...props} />;
    case 'quotaNames':
      return <QuotaNamesInput {...props} />;
    case 'screenOuts':
      return <ScreenOutsInput {...props} control={control} />;
    case 'quotas':
      return <QuotasInput {...props} control={control} />;
    case 'receipts':
      return <ReceiptsInput {...props} control={control} />;
    case 'languages':
      return <Languages most={control.max} />;
    case 'language':
      return <LanguageInput {...props} />;
    case 'answer':
      return <OwnAnswerInput {...props} />;
    case 'answers':
      return <AnswersInput {...props} />;
    case 'faults':
      return <FaultsInput {...props} control={control} />;
    case 'theme':
      return <ThemePicker {...props} />;
    case 'colour':
      return <ColourInput {...props} />;
    case 'fixed':
      return <FixedValue {...props} />;
    case 'keys': {
      const { settings, mainKey, flagKey } = control;
      if (flagKey) return <NestedSettings {...props} at={asFlags(props.at, flagKey)} settings={settings} />;
      if (name === SOURCE) return <OptionsFromInput {...props} settings={settings} />;
      if (mainKey) return <NestedSettings {...props} at={asMap(props.at, mainKey)} settings={settings} />;
      const areWordings =
        settings.length > FEW_WORDINGS && settings.every((each) => each.control.kind === 'words');
      return areWordings ? (
        <MessagesInput {...props} settings={settings} />
      ) : (
        <NestedSettings {...props} settings={settings} />
      );
    }
    case 'list':
      return control.item.kind === 'fieldName' ? (
        <QuestionsInput {...props} />
      ) : (
        <ListInput {...props} control={control} />
      );
    // The canvas has these.
    case 'type':
    case 'fields':
    case 'pages':
    case 'options':
    case 'endings':
      return null;
  }
}
