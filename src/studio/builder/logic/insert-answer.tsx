import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { getState, pageData, useBuilder } from '../state.ts';
import { afterRender } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { boxBeside, hasCaret, typeInto, type TextBox } from './caret.ts';
import { NameList, type Name } from './name-list.tsx';
import type { Level } from './outline.ts';
import type { Scope } from './rules/rules.ts';
import { hasSubjects, subjectsAt } from './rules/subjects.ts';
import { scopeAt } from './scope.ts';

const BRACES_ICON =
  'M9 4C6 4 7 8 6.5 10S4 12 4 12s2 0 2.5 2S6 20 9 20M15 4c3 0 2 4 2.5 6S20 12 20 12s-2 0-2.5 2 .5 6-2.5 6';

function pipesAt({ view, outline }: Scope): Name[] {
  // A text is filled in last, when a later namesake in the repeat would win.
  const nearest = (key: string, level: Level): Level | undefined =>
    level.questions.has(key) ? level : level.repeat && nearest(key, level.repeat.level);
  return subjectsAt(view, outline)
    .filter(
      ({ question, row = '' }) =>
        !question || (nearest(question.key, view.level) === question.level && !/[{}]/.test(row)),
    )
    .map(({ question, row, name, code }) => ({
      name: question ? name : 'What became of the response, as a code',
      code: `{{ ${question?.key ?? code}${row === undefined ? '' : `.${row}`} }}`,
    }));
}

/** Stands beside the box that edits the text at `path`, and types into it. */
export function InsertAnswer({ path }: { path: Path }): VNode | null {
  const holder = useRef<HTMLSpanElement>(null);
  const [box, setBox] = useState<TextBox>();
  const hasEarlier = useBuilder(({ value }) => {
    const { outline, view } = scopeAt(value, path);
    return hasSubjects(view, outline);
  });
  if (!hasEarlier || pageData.isReadOnly) return null;

  function insert({ code }: Name): void {
    setBox(undefined);
    afterRender(() => typeInto(box!, code, { isAtEnd: !hasCaret(box!) }));
  }

  return (
    <span class="b-insert-answer" ref={holder}>
      <Button
        label="Insert an earlier answer"
        icon={BRACES_ICON}
        iconOnly
        onClick={() => setBox(boxBeside(holder.current))}
      />
      {box && (
        <Dialog waitsForTap title="Insert an earlier answer" onClose={() => setBox(undefined)}>
          <p class="b-hint">Each person sees their own answer in its place.</p>
          <NameList
            label="Earlier answers"
            items={pipesAt(scopeAt(getState().value, path))}
            onChoose={insert}
          />
        </Dialog>
      )}
    </span>
  );
}
