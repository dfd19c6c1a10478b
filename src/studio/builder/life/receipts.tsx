/** The mail that a person gets, and the menus of the questions that hold an address. */
import type { VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import type { Choice } from '../../../syntax/readers/control.ts';
import { useProblemAt } from '../logic/expression-box.tsx';
import { InsertAnswer } from '../logic/insert-answer.tsx';
import { OutcomeAdders } from '../logic/other-outcomes.tsx';
import { RuleEditor } from '../logic/rule-editor.tsx';
import { bindingAt, keptAs, keyIn } from '../settings/binding.ts';
import { useLocales, type InputProps } from '../settings/context.ts';
import { ChoiceInput } from '../settings/inputs/choices.tsx';
import { asChoices, questionsIn } from '../settings/questions.ts';
import { isSet, scalarOf } from '../settings/written.ts';
import { edit, pageData, useBuilder, useValue } from '../state.ts';
import { afterRender } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { TextAt } from '../ui/text-input.tsx';
import { valueAt } from '../values.ts';
import { Cards, type CardsInputProps, type Add } from './cards.tsx';

const NEEDS_ADDRESS = 'Add an Email question first.';

function useAddresses(): Choice[] {
  const questions = questionsIn(
    useBuilder(({ value }) => value),
    pageData.format,
    useLocales(),
  );
  const choices = asChoices(questions.filter(({ type }) => type?.isMailAddress));
  return choices.map(({ value, label }) => ({ value, label: `The answer to “${label}”` }));
}

export function AddressInput({ hint = '', ...props }: InputProps): VNode {
  const choices = useAddresses();
  return (
    <ChoiceInput
      {...props}
      hint={choices.length > 0 ? hint || undefined : `${hint} ${NEEDS_ADDRESS}`}
      choices={choices}
    />
  );
}

function Receipt({ path, isLast }: { path: Path; isLast: boolean }): VNode {
  const written = useValue(path);
  const [subject, text] = [
    [...path, 'subject'],
    [...path, 'text'],
  ];
  const isForTheRest = isLast && scalarOf(valueAt(written, ['when'])) !== 'false';
  const everyone = path.length > 1 && path[1] !== 0 ? 'It goes to everyone else' : 'It goes to everyone';
  return (
    <>
      <RuleEditor
        path={[...path, 'when']}
        label="Send it when"
        whileEmpty={
          isForTheRest ? `${everyone} whose response is complete.` : 'It is off until it has a condition.'
        }
        fallback={isForTheRest ? undefined : false}
      />
      <AddressInput at={keptAs(keyIn(bindingAt(path, written), 'to'), '')} label="Send it to" />
      <TextAt
        path={subject}
        label="Subject"
        placeholder="The built-in subject"
        wraps
        error={useProblemAt(subject)}
      />
      <div class="b-with-answer">
        <TextAt
          path={text}
          label="Message"
          placeholder="The built-in message"
          hint="You can use **bold**, *italics* and [a link](https://…)."
          multiline
          error={useProblemAt(text)}
        />
        <InsertAnswer path={text} />
      </div>
    </>
  );
}

export function ReceiptsInput({ control: { noun, max }, ...props }: CardsInputProps): VNode {
  const { path, value } = props.at;
  const addresses = useAddresses();
  const receipts = isSet(value) ? [value].flat() : [];
  const to = scalarOf(valueAt(receipts, [0, 'to'])) || addresses[0]?.value;

  /** One receipt is written without a list. */
  function start(): void {
    edit([{ op: 'set', path, value: { to } }]);
    afterRender(() => document.querySelector<HTMLElement>('[data-setting="receipt"] textarea')?.focus());
  }

  function adders(add: Add): VNode {
    if (!to) return <p class="b-hint">{NEEDS_ADDRESS}</p>;
    if (receipts.length === 0) return <Button label="Send a receipt" icon="plus" onClick={start} />;
    const beforeTheRest = receipts.length - Number(!isSet(valueAt(receipts.at(-1), ['when'])));
    return (
      <>
        <Button
          label="Add a receipt for some answers"
          icon="branch"
          onClick={() => add({ when: false, to }, '.b-rule-actions > :first-child', beforeTheRest)}
        />
        <OutcomeAdders
          list="receipt"
          noun="a receipt"
          onAdd={(when, text) => add({ when, to, text }, 'textarea', 0)}
        />
      </>
    );
  }

  const hint = receipts.length > 1 ? 'Each person gets the first receipt that fits.' : props.hint;
  return (
    <Cards {...{ ...props, hint, noun, max, adders }} isOrdered>
      {(at, isLast) => <Receipt path={at} isLast={isLast} />}
    </Cards>
  );
}
