/** Controls that name questions. */
import type { VNode } from 'preact';
import { Toggle } from '../../ui/toggle.tsx';
import { isMap } from '../../values.ts';
import { everyItem, itemIn } from '../binding.ts';
import { useFault, write, type ControlProps, type InputProps } from '../context.ts';
import { Group, RemoveButton } from '../frame.tsx';
import { isSet, scalarOf } from '../written.ts';
import { useQuestionChoices } from './answers.tsx';
import { ChoiceInput } from './choices.tsx';
import { Adder, KeyedRows } from './rows.tsx';

export function QuestionInput(props: InputProps): VNode {
  return <ChoiceInput {...props} choices={useQuestionChoices()} />;
}

export function QuestionsInput(props: InputProps): VNode {
  const { at } = props;
  const choices = useQuestionChoices();
  const items = everyItem(at);
  const names = items.map(({ value }) => scalarOf(value));
  return (
    <Group {...props} fault={useFault(at.path)}>
      <ul class="s-chips">
        {items.map((item, index) => {
          const label = choices.find(({ value }) => value === names[index])?.label ?? names[index]!;
          return (
            <li key={index}>
              <span dir="auto">{label}</span>
              <RemoveButton name={label} onRemove={() => write(item, undefined)} />
            </li>
          );
        })}
      </ul>
      <Adder
        prompt="Choose a question"
        choices={choices.filter(({ value }) => !names.includes(value))}
        onAdd={(name) => write(itemIn(at, items.length), name)}
      />
    </Group>
  );
}

/** The errors that a test expects: none, some questions', or each one's by its code. */
export function FaultsInput({ control, ...props }: ControlProps<'faults'>): VNode {
  const { at } = props;
  const choices = useQuestionChoices();
  const { codes } = control;
  const names = isMap(at.value) ? Object.keys(at.value) : everyItem(at).map(({ value }) => scalarOf(value));
  const withCodes = Object.fromEntries(names.map((name) => [name, codes[0]!.value]));
  return (
    <div>
      {isMap(at.value) ? (
        <KeyedRows {...props} prompt="Choose a question" choices={choices}>
          {(row, { label }) => <ChoiceInput at={row} label={label} choices={codes} />}
        </KeyedRows>
      ) : (
        <QuestionsInput {...props} />
      )}
      {names.length === 0 ? (
        <Toggle
          label="There are no errors at all"
          checked={isSet(at.value)}
          onChange={(isOn) => write(at, isOn ? [] : undefined)}
        />
      ) : (
        <Toggle
          label="Say which error each has"
          checked={isMap(at.value)}
          onChange={(isOn) => write(at, isOn ? withCodes : names)}
        />
      )}
    </div>
  );
}
