/** An expression as text, with the names and functions that it may use at hand. */
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { FUNCTIONS } from '../../../syntax/expression/functions.ts';
import { Mistake } from '../../../syntax/expression/term.ts';
import { problemInWords } from '../model/problem-words.ts';
import { edit, getState, pageData, useBuilder, useValue } from '../state.ts';
import type { Problem } from '../store.ts';
import { TextInput } from '../ui/text-input.tsx';
import { isWithin } from '../values.ts';
import { adviceOnBlanks, adviceOnWording } from './advice.ts';
import { boxBeside, hasCaret, typeInto } from './caret.ts';
import { quote, termOf } from './expressions.ts';
import { NameList, type Name } from './name-list.tsx';
import { nameOf, scalarOf } from './outline.ts';
import type { Scope } from './rules/rules.ts';
import { subjectsAt } from './rules/subjects.ts';
import { useScope } from './scope.ts';

/** Each with a gap for every value that it is usually given. */
const CALLS: Name[] = Object.entries(FUNCTIONS).flatMap(([name, { caption, least, most }]) => {
  const values = name === 'if' ? most : least;
  return caption ? { code: `${name}(${', '.repeat(Math.max(values - 1, 0))})`, name: caption } : [];
});

/** How far the caret goes back, to stand in the first gap. */
function gapIn(code: string): number {
  const name = code.slice(0, code.indexOf('('));
  return CALLS.some((call) => call.code === code) && FUNCTIONS[name]!.least > 0
    ? code.length - name.length - 1
    : 0;
}

function namesAt({ view, outline }: Scope): Name[] {
  return subjectsAt(view, outline).flatMap(({ code, name, kind, choices = [], question, row }) => {
    const members = [...(question?.inner?.questions.values() ?? [])].filter(({ type }) => type?.value);
    const options = kind === 'scale' || row !== undefined ? [] : choices;
    return [
      { code, name },
      ...options.map(({ value, label }) => ({ code: quote(value), name: `↳ ${label}` })),
      ...members.map((member) => ({
        code: `${code}.${member.key}`,
        name: `↳ Every “${nameOf(member, outline)}”`,
      })),
    ];
  });
}

function inWords(problem: Pick<Problem, 'message' | 'fix' | 'path'>): string {
  return problemInWords(problem as Problem, getState().value, pageData.format);
}

/** What the server's reader last found at `path`. */
export function useProblemAt(path: Path | undefined): string | undefined {
  const problem = useBuilder(({ problems }) => path && problems.find((each) => isWithin(each.path, path)));
  return problem && inWords(problem);
}

interface ExpressionBoxProps {
  path: Path;
  label: string;
  text: string;
  onChange: (text: string) => void;
  hint?: string;
  hideLabel?: boolean;
  isValue?: boolean;
}

export function ExpressionBox({ path, text, onChange, isValue, ...caption }: ExpressionBoxProps): VNode {
  const scope = useScope(path);
  const help = useRef<HTMLDetailsElement>(null);
  const [isHelpOpen, setHelpOpen] = useState(false);
  const problem = useProblemAt(path);
  const term = text.trim() === '' ? undefined : termOf(text);
  const isSound = term && !(term instanceof Mistake) && !problem;
  const advice = isValue && isSound ? adviceOnBlanks(term, scope, path) : undefined;
  const names = isHelpOpen ? namesAt(scope) : [];

  function insert({ code }: Name): void {
    const box = boxBeside(help.current)!;
    typeInto(box, code, { isAtEnd: !hasCaret(box), back: gapIn(code) });
  }

  return (
    <div class="b-expression">
      <TextInput
        {...caption}
        wraps
        isCode
        value={text}
        placeholder={isValue ? 'adults + children' : "age >= 18 and role == 'staff'"}
        error={
          term instanceof Mistake
            ? (adviceOnWording(text, scope) ??
              inWords({ message: term.message, fix: term.fix ?? 'mend it', path }))
            : problem
        }
        onCommit={onChange}
      />
      <div role="status">{advice && <p class="b-hint">{advice}</p>}</div>
      {!pageData.isReadOnly && (
        <details ref={help} onToggle={({ currentTarget }) => setHelpOpen(currentTarget.open)}>
          <summary>What you can use</summary>
          <p class="b-hint">
            Work out with <code>+ - * /</code>, compare with <code>{'== != < <= > >= in'}</code>, and join
            with <code>and or not</code>. Text goes in quotes. Choose a line to insert it.
          </p>
          {names.length > 0 ? (
            <NameList label="Earlier answers" items={names} onChoose={insert} />
          ) : (
            <p class="b-hint">No answer comes before this.</p>
          )}
          <NameList label="Functions" items={CALLS} onChoose={insert} />
        </details>
      )}
    </div>
  );
}

type EditorProps = Pick<ExpressionBoxProps, 'path' | 'label' | 'hint' | 'isValue'>;

/** Edits the expression at `path`. */
export function ExpressionEditor(props: EditorProps): VNode {
  const { path, isValue } = props;
  const text = scalarOf(useValue(path));
  // A calculation cannot do without its key, so that keeps its place while it is retyped.
  const onChange = (typed: string): void =>
    void edit([{ op: 'set', path, value: typed.trim() || (isValue ? '' : undefined) }], {
      gather: path.join(),
    });
  return <ExpressionBox {...props} text={text} onChange={onChange} />;
}
