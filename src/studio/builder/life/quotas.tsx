import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Edit, Path } from '../../../editing/document/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { isWord } from '../logic/expressions.ts';
import { RuleEditor } from '../logic/rule-editor.tsx';
import { keyMakerFor } from '../model/keys.ts';
import { bindingAt, everyItem, itemIn, keptAs, keyIn } from '../settings/binding.ts';
import { useFault, write, type InputProps } from '../settings/context.ts';
import { Group } from '../settings/frame.tsx';
import { Ticks } from '../settings/inputs/choices.tsx';
import { NumberInput } from '../settings/inputs/text.tsx';
import { scalarOf } from '../settings/written.ts';
import { edit, getState, useBuilder, useValue } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { tell } from '../ui/toast.tsx';
import { Cards, type CardsInputProps } from './cards.tsx';
import { quotaKeys, removeTestsOfQuota, renameQuota } from './quota-edits.ts';

const FIRST_LIMIT = 100;

/** Takes any words, and makes a key of them when the box is left. */
function QuotaName({ path }: { path: Path }): VNode {
  const key = scalarOf(useValue([...path, 'key']));
  const [typed, setTyped] = useState<string>();

  function settle(): void {
    const wanted = typed?.trim().normalize();
    setTyped(undefined);
    if (!wanted || wanted === key) return;
    const { value: form } = getState();
    const index = Number(path.at(-1));
    const others = quotaKeys(form).toSpliced(index, 1);
    const isFit = isWord(wanted) && wanted.length <= LIMITS.keyLength && !others.includes(wanted);
    edit(renameQuota(form, index, isFit ? wanted : keyMakerFor(others)(wanted)));
  }

  return (
    <TextInput
      label="Name"
      isCode
      value={typed ?? key}
      error={useFault([...path, 'key'])}
      onCommit={setTyped}
      onBlur={settle}
      onKeyDown={(event) => event.key === 'Enter' && settle()}
    />
  );
}

function Quota({ path }: { path: Path }): VNode {
  const limit = keptAs(keyIn(bindingAt(path, useValue(path)), 'limit'), '');
  return (
    <>
      <div class="b-pair">
        <QuotaName path={path} />
        <NumberInput at={limit} label="Most responses" control={{ kind: 'number', min: 0, isWhole: true }} />
      </div>
      <RuleEditor
        path={[...path, 'when']}
        label="A response counts when"
        whileEmpty="It is off until it has a condition."
        fallback={false}
      />
    </>
  );
}

function withItsTests(index: number): Edit[] {
  const edits = removeTestsOfQuota(getState().value, index);
  if (edits.length > 0) tell('The tests of that quota are deleted too.', { canUndo: true });
  return edits;
}

export function QuotasInput({ control: { noun, max }, ...props }: CardsInputProps): VNode {
  const fresh = (): object => ({
    key: keyMakerFor(quotaKeys(getState().value))('quota'),
    when: false,
    limit: FIRST_LIMIT,
  });
  return (
    <Cards
      {...{ ...props, noun, max }}
      alsoRemove={withItsTests}
      adders={(add) => <Button label="Add a quota" icon="plus" onClick={() => add(fresh(), 'input')} />}
    >
      {(path) => <Quota path={path} />}
    </Cards>
  );
}

/** Some of the form's quotas, for a test. */
export function QuotaNamesInput(props: InputProps): VNode | null {
  const { at } = props;
  const ticked = everyItem(at).map(({ value }) => scalarOf(value));
  const names = [...new Set([...quotaKeys(useBuilder(({ value }) => value)), ...ticked])].filter(Boolean);
  const fault = useFault(at.path);
  if (names.length === 0) return null;
  return (
    <Group {...props} fault={fault}>
      <Ticks
        choices={names.map((value) => ({ value, label: value }))}
        isTicked={(value) => ticked.includes(value)}
        onTick={(value, isOn) =>
          write(itemIn(at, isOn ? ticked.length : ticked.indexOf(value)), isOn ? value : undefined)
        }
      />
    </Group>
  );
}
