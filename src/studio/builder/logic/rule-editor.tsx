/** Edits one condition, by menus where they can show it, and else as text. It writes only when something is changed. */
import { Fragment, type VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { edit, pageData, useValue } from '../state.ts';
import { focusLast } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/select.tsx';
import { isOn } from '../values.ts';
import { ExpressionBox, useProblemAt } from './expression-box.tsx';
import { isFlag, scalarOf } from './outline.ts';
import { RuleRow } from './rule-row.tsx';
import { readRules, writeRules, type Row, type Rules } from './rules/rules.ts';
import { hasSubjects, subjectsAt } from './rules/subjects.ts';
import { useScope } from './scope.ts';

export interface RuleEditorProps {
  /** Of the expression. */
  path: Path;
  label: string;
  /** What holds while there is no condition. */
  whileEmpty: string;
  /** What is written then. A flag in the text also counts as no condition. Without it, the key is removed. */
  fallback?: boolean | 'lastFlag';
  /** In place of the edit of `path`, for an owner that must first become a map. */
  write?: (value: string | boolean | undefined, gather?: string) => void;
}

const BLANK_ROW: Row = { subject: '', comparison: '', values: [] };
const JOINS = [
  ['and', 'All of these are true'],
  ['or', 'Any of these is true'],
] as const;

export function RuleEditor({ path, label, whileEmpty, fallback, write }: RuleEditorProps): VNode {
  const scope = useScope(path);
  const written = scalarOf(useValue(path));
  const problem = useProblemAt(path);
  const editor = useRef<HTMLFieldSetElement>(null);
  /** Rows that may be half made, which are shown for as long as the form has the `text` that they gave. */
  const [draft, setDraft] = useState<{ rules: Rules; text: string }>();
  const [typed, setTyped] = useState<string>();
  const lastFlag = useRef<true>(undefined);
  const isOff = fallback === 'lastFlag' ? isFlag(written) : written === String(fallback ?? '');
  if (isOff) lastFlag.current = isOn(written) || undefined;
  const isTyping = typed !== undefined;
  const text = isOff && typed?.trim() !== written ? '' : written;
  const read = readRules(text, scope);
  const rules = read && draft?.text === text ? draft.rules : read;
  const showsText = isTyping || !rules;
  const subjects = rules?.rows.length ? subjectsAt(scope.view, scope.outline) : undefined;
  const isTooLong = !!rules && writeRules(rules, scope).length > LIMITS.expressionLength;

  function store(expression: string, gather?: string): void {
    if (expression === text) return;
    const value = expression || (fallback === 'lastFlag' ? lastFlag.current : fallback);
    if (write) write(value, gather);
    else edit([{ op: 'set', path, value }], { gather });
  }

  function change(next: Rules, isTypingValue = false): void {
    const fresh = writeRules(next, scope);
    // A new row that is still empty must not respell the others.
    const isKept = fresh === writeRules(rules!, scope) || fresh.length > LIMITS.expressionLength;
    setDraft({ rules: next, text: isKept ? text : fresh });
    if (!isKept) store(fresh, isTypingValue ? path.join() : undefined);
  }

  function add(): void {
    change({ ...rules!, rows: [...rules!.rows, BLANK_ROW] });
    focusLast(editor, '.b-rule-parts > :first-child select');
  }

  function remove(index: number): void {
    change({ ...rules!, rows: rules!.rows.toSpliced(index, 1) });
    focusLast(editor, '.b-rule-actions > :first-child');
  }

  function switchView(): void {
    setDraft(undefined);
    setTyped(showsText ? undefined : text);
    if (!showsText) focusLast(editor, 'textarea');
  }

  const canAdd = hasSubjects(scope.view, scope.outline);
  const fitsMenus = !!read;
  return (
    <fieldset class="b-logic" ref={editor} disabled={pageData.isReadOnly}>
      <legend>{label}</legend>
      {showsText ? (
        <ExpressionBox
          {...{ path, label, text }}
          hideLabel
          hint={fitsMenus ? undefined : 'The menus cannot show this condition, so it is edited as text.'}
          onChange={(next) => {
            setTyped(next);
            store(next.trim(), path.join());
          }}
        />
      ) : (
        <>
          {rules.rows.length === 0 && (
            <p class="b-hint">
              {whileEmpty}
              {!canAdd && ' No answer comes before this.'}
            </p>
          )}
          {rules.rows.length > 1 && (
            <Select
              label="How the conditions combine"
              hideLabel
              value={rules.join}
              options={[...JOINS]}
              onChange={(join) => change({ ...rules, join: join === 'or' ? 'or' : 'and' })}
            />
          )}
          {rules.rows.map((row, index) => (
            <Fragment key={index}>
              {index > 0 && <p class="b-rule-join">{rules.join}</p>}
              <RuleRow
                name={`Condition ${index + 1}`}
                {...{ row, scope, subjects: subjects! }}
                mindsBlanks={rules.rows.length === 1 || rules.join === 'or'}
                onChange={(next, isTypingValue) =>
                  change({ ...rules, rows: rules.rows.with(index, next) }, isTypingValue)
                }
                onRemove={() => remove(index)}
              />
            </Fragment>
          ))}
          {(isTooLong || problem) && (
            <p class="b-hint error" role="alert">
              {isTooLong
                ? 'This is too long for one condition, so the last change is not in use. Choose fewer.'
                : problem}
            </p>
          )}
        </>
      )}
      {!pageData.isReadOnly && (
        <div class="b-rule-actions">
          {!showsText && canAdd && <Button label="Add a condition" icon="plus" onClick={add} />}
          {!fitsMenus && (
            <Button
              label="Remove the condition"
              icon="trash"
              kind="quiet"
              onClick={() => {
                setTyped(undefined);
                store('');
                focusLast(editor, '.b-rule-actions > :first-child');
              }}
            />
          )}
          {fitsMenus && (
            <Button
              key="view"
              label={showsText ? 'Use the menus' : 'Edit as text'}
              kind="quiet"
              onClick={switchView}
            />
          )}
        </div>
      )}
    </fieldset>
  );
}
