/** The `when` or `required` of a question, a group, a page or an option: its editor, and its line on a card. */
import type { VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import { edit, getState, pageData, useBuilder, useRedrawAtPauses, useValue } from '../state.ts';
import { Icon } from '../ui/icon.tsx';
import { isMap, isOn, valueAt, type Entries } from '../values.ts';
import { isFlag, scalarOf } from './outline.ts';
import { RuleEditor } from './rule-editor.tsx';
import { inWords } from './rules/in-words.ts';
import { scopeAt } from './scope.ts';
import { typeOf } from '../model/types.ts';

interface ConditionProps {
  /** Of the owner. */
  path: Path;
  name?: 'when' | 'required';
}

/** An option that is written as its value alone has to become a map, and goes back when it can. */
function writeOnOption(path: Path, when: unknown, gather?: string): void {
  const option = valueAt(getState().value, path);
  const isBareAgain =
    isMap(option) &&
    when === undefined &&
    Object.keys(option).every((key) => key === 'value' || key === 'when');
  if (isBareAgain) edit([{ op: 'set', path, value: option.value }], { gather });
  else if (isMap(option)) edit([{ op: 'set', path: [...path, 'when'], value: when }], { gather });
  else edit([{ op: 'set', path, value: { value: option, when } }], { gather });
}

export function Condition({ path, name = 'when' }: ConditionProps): VNode {
  const at = [...path, name];
  const isRequired = isOn(useValue(at));
  const isDrawn = useBuilder(({ value }) => typeOf(pageData.format.types, valueAt(value, path))?.isDrawn);
  const shared = { key: at.join(), path: at };
  if (name === 'required') {
    const whileEmpty = isRequired ? 'It is always required.' : 'It is never required.';
    return <RuleEditor {...shared} label="Required when" whileEmpty={whileEmpty} fallback="lastFlag" />;
  }
  if (isDrawn) return <RuleEditor {...shared} label="Assign one when" whileEmpty="Everyone gets one." />;
  if (path.at(-2) !== 'options')
    return <RuleEditor {...shared} label="Show this when" whileEmpty="It is always shown." />;
  const write = (when: unknown, gather?: string): void => writeOnOption(path, when, gather);
  return <RuleEditor {...shared} label="Offer this when" whileEmpty="It is always offered." write={write} />;
}

function summaryOf(form: Entries, path: Path): string {
  const [when, required] = ['when', 'required'].map((name) => scalarOf(valueAt(form, [...path, name]))) as [
    string,
    string,
  ];
  const said = (text: string): string => inWords(text, scopeAt(form, path));
  const lines: string[] = [];
  // A question may have a word such as `no` for its key.
  const isSwitch = (text: string): boolean =>
    isFlag(text) && !scopeAt(form, path).view.level.questions.has(text);
  if (when && !isSwitch(when))
    lines.push(
      `${typeOf(pageData.format.types, valueAt(form, path))?.isDrawn ? 'Assigned' : 'Shown'} when ${said(when)}`,
    );
  else if (when && !isOn(when)) lines.push('Turned off');
  if (!isFlag(required)) lines.push(`Required when ${said(required)}`);
  return lines.join(' · ');
}

export function LogicSummary({ path }: { path: Path }): VNode | null {
  useRedrawAtPauses();
  const summary = summaryOf(getState().value, path);
  if (!summary) return null;
  return (
    <span class="b-logic-summary" title={summary}>
      <Icon name="branch" />
      <span>{summary}</span>
    </span>
  );
}
