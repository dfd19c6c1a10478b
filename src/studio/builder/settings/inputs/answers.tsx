/** Answers, as a question's starting one or as what a test sends. They follow the kind of value, never the type. */
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Choice } from '../../../../syntax/readers/control.ts';
import { truthOf } from '../../../../syntax/readers/values.ts';
import { pageData, useBuilder } from '../../state.ts';
import { Button } from '../../ui/button.tsx';
import { isMap, valueAt } from '../../values.ts';
import { everyItem, itemIn, keptAs, keyIn, type Binding } from '../binding.ts';
import { Around, useFault, useLocales, write, type InputProps } from '../context.ts';
import { Group, RemoveButton, Stray } from '../frame.tsx';
import { asChoices, choicesIn, questionOf, questionsIn, withEntries, type Question } from '../questions.ts';
import { scalarOf } from '../written.ts';
import { ChoiceInput, Ticks } from './choices.tsx';
import { DateInput, TimeInput } from './dates.tsx';
import { KeyedRows } from './rows.tsx';
import { NumberInput, PlainInput } from './text.tsx';
import { LIMITS } from '../../../../engine/limits.ts';
import { shapeWritten } from '../../model/types.ts';
import { ListInput } from './lists.tsx';

type AnswerProps = InputProps & { question: Question };

const NO_ANSWER = 'No answer';

const YES_OR_NO = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

function YesOrNo({ at, ...rest }: InputProps): VNode {
  const written = scalarOf(at.value);
  const truth = /^[01]$/.test(written) ? written === '1' : truthOf(written);
  const asFlag: Binding = { ...at, value: truth ?? written, to: (next) => at.to(next && next === 'true') };
  return <ChoiceInput {...rest} at={asFlag} choices={YES_OR_NO} unset={NO_ANSWER} />;
}

function Ticked({ choices, ...props }: InputProps & { choices: Choice[] }): VNode {
  const { at } = props;
  const items = everyItem(at);
  const valueOf = ({ value }: Binding): string => {
    const written = scalarOf(value);
    const isExact = choices.some((each) => each.value === written);
    return isExact
      ? written
      : (choices.find((each) => each.value.toLowerCase() === written.toLowerCase())?.value ?? written);
  };
  const ticked = items.map(valueOf);
  const gone = ticked.filter((value) => !choices.some((each) => each.value === value));
  return (
    <Group {...props} fault={useFault(at.path)}>
      <Ticks
        choices={[...choices, ...gone.map((value) => ({ value, label: value }))]}
        isTicked={(value) => ticked.includes(value)}
        onTick={(value, isOn) =>
          write(itemIn(at, isOn ? items.length : ticked.indexOf(value)), isOn ? value : undefined)
        }
      />
    </Group>
  );
}

function Ranked({ choices, ...props }: InputProps & { choices: Choice[] }): VNode {
  const { at } = props;
  const items = everyItem(at);
  const places = items.length < choices.length ? [...items, itemIn(at, items.length)] : items;
  return (
    <Group {...props} fault={useFault(at.path, true)}>
      {places.map((place, index) => (
        <ChoiceInput
          key={index}
          at={place}
          label={`Place ${index + 1}`}
          choices={choices.filter(
            ({ value }) => value === place.value || !items.some((each) => each.value === value),
          )}
        />
      ))}
    </Group>
  );
}

function Cells({ question: { field }, ...props }: AnswerProps): VNode {
  const locales = useLocales();
  const columns = choicesIn(field, 'columns', locales);
  const rows = choicesIn(field, 'rows', locales);
  const gone = Object.keys(isMap(props.at.value) ? props.at.value : {}).filter(
    (name) => !rows.some(({ value }) => value === name),
  );
  return (
    <Group {...props} fault={useFault(props.at.path, true)}>
      {rows.map(({ value, label }) => (
        <ChoiceInput
          key={value}
          at={keyIn(props.at, value)}
          label={label}
          choices={columns}
          unset={NO_ANSWER}
        />
      ))}
      {gone.map((name) => (
        <Stray key={name} at={keyIn(props.at, name)} label={name} hint="There is no such row." />
      ))}
    </Group>
  );
}

function Entries({ question, ...props }: AnswerProps): VNode {
  const { at } = props;
  const members = questionsIn(question.field, pageData.format, useLocales());
  const entries = everyItem(at);
  return (
    <Group {...props} fault={useFault(at.path, true)}>
      <ul class="s-rows">
        {entries.map((entry, index) => (
          <li key={index} class="s-nested">
            <AnswerRows at={keptAs(entry, {})} label={`Entry ${index + 1}`} questions={members} />
            <RemoveButton name={`entry ${index + 1}`} onRemove={() => write(entry, undefined)} />
          </li>
        ))}
      </ul>
      <Button label="Add an entry" icon="plus" onClick={() => write(itemIn(at, entries.length), {})} />
    </Group>
  );
}

function AnswerInput({ question, ...props }: AnswerProps): VNode {
  const locales = useLocales();
  const { field, type } = question;
  const shape = shapeWritten(type, field);
  const among = shape?.among ?? shape?.item?.among;
  const choices = among ? choicesIn(field, among, locales) : [];
  if (shape?.kind === 'matrix') return <Cells {...props} question={question} />;
  if (shape?.item?.kind === 'instance') return <Entries {...props} question={question} />;
  if (shape?.list === 'ranked') return <Ranked {...props} choices={choices} />;
  if (shape?.list === 'ticked') return <Ticked {...props} choices={choices} />;
  if (shape?.item?.kind === 'text')
    return (
      <ListInput
        {...props}
        control={{ kind: 'list', noun: 'value', item: { kind: 'text' }, max: LIMITS.options }}
      />
    );
  if (typeof props.at.value === 'object')
    return <Stray {...props} hint="Change this answer in the source." />;
  if (among) return <ChoiceInput {...props} choices={choices} unset={NO_ANSWER} />;
  switch (shape?.kind) {
    case 'boolean':
      return <YesOrNo {...props} />;
    case 'number':
      return <NumberInput {...props} control={{ kind: 'number' }} />;
    case 'date':
    case 'datetime':
      return <DateInput {...props} control={{ kind: shape.kind }} />;
    case 'time':
      return <TimeInput {...props} />;
    default:
      return <PlainInput {...props} />;
  }
}

function AnswerRows({ questions, ...props }: InputProps & { questions: Question[] }): VNode {
  const answerable = questions.filter(({ type, field }) => !type || type.value || 'value' in field);
  return (
    <KeyedRows {...props} prompt="Choose a question" choices={asChoices(answerable)}>
      {(at, { value, label }) => (
        <AnswerInput
          at={at}
          label={label}
          question={questions.find(({ name }) => name === value) ?? { name: value, label, field: {} }}
        />
      )}
    </KeyedRows>
  );
}

/** The answer that the selected question starts with. */
export function OwnAnswerInput(props: InputProps): VNode {
  const { field } = useContext(Around);
  return <AnswerInput {...props} question={questionOf(field, pageData.format, useLocales())} />;
}

export function AnswersInput(props: InputProps): VNode {
  const form = useBuilder(({ value }) => value);
  return <AnswerRows {...props} questions={questionsIn(form, pageData.format, useLocales())} />;
}

/** Every question that a test can name, with those of the entries that it sends. */
export function useQuestionChoices(): Choice[] {
  const { owner } = useContext(Around);
  const form = useBuilder(({ value }) => value);
  const locales = useLocales();
  const questions = questionsIn(form, pageData.format, locales);
  return asChoices(withEntries(questions, valueAt(owner, ['answers']), pageData.format, locales));
}
