import type { VNode } from 'preact';
import { counted } from '../../i18n/counted.ts';
import { isError } from '../../syntax/diagnostic.ts';
import { focusOn, goTo, optionBox } from './focus.ts';
import { ownerOf } from './model/outline.ts';
import { isAboutEmptyList, isOnCanvas, problemPlace } from './model/problem-words.ts';
import { getState, root, show, useBuilder } from './state.ts';
import type { Problem } from './store.ts';
import { afterRender } from './ui/after-render.ts';
import { Button } from './ui/button.tsx';
import { Dialog } from './ui/dialog.tsx';
import { ProblemLine } from './ui/problems.tsx';

const MOST_LISTED = 100;

function placeOf({ path }: Problem): string {
  const { value, fault } = getState();
  return fault ? 'The source' : problemPlace(path, value);
}

function lead({ path }: Problem): void {
  const owner = ownerOf(path);
  const [list, index] = path.slice(owner.length);
  if (getState().fault) {
    show({ pane: 'source', isPaneOpen: true });
  } else if (owner.length > 0 || isOnCanvas(path)) {
    const isOption = ['options', 'rows', 'columns'].includes(String(list)) && typeof index === 'number';
    goTo(owner, isOption ? optionBox(String(list), index) : undefined);
  } else {
    show({ view: path[0] === 'thanks' ? 'questions' : 'settings', isPaneOpen: false });
    afterRender(() => {
      const setting = root.querySelector(`.b-sheet-settings [data-setting="${CSS.escape(String(path[0]))}"]`);
      const part = setting ?? root.querySelector('.b-foot, .b-sheet-settings');
      (part?.querySelector('.b-problem, .b-hint.error') ?? part)?.scrollIntoView({ block: 'center' });
      focusOn(part?.querySelector('[aria-invalid]'));
    });
  }
}

/** A count in the header, which opens the list. */
export function ProblemList(): VNode | null {
  const problems = useBuilder((state) => state.problems);
  const isOpen = useBuilder((state) => state.isListOpen);
  const setOpen = (isListOpen: boolean): void => show({ isListOpen });
  const isBlank = useBuilder(
    ({ value }) =>
      problems.length === 1 && problems[0]!.path.length === 1 && isAboutEmptyList(problems[0]!, value),
  );
  if ((problems.length === 0 || isBlank) && !isOpen) return null;
  const errors = problems.filter(isError);
  const listed = [...errors, ...problems.filter((problem) => !isError(problem))].slice(0, MOST_LISTED);
  const severity = errors.length > 0 ? 'error' : 'warning';
  return (
    <>
      <Button
        label={counted(errors.length || problems.length, severity)}
        icon={severity}
        class={`b-count b-count-${severity}`}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <Dialog
          title={errors.length > 0 ? 'Mend these before you publish' : 'Worth a look'}
          onClose={() => setOpen(false)}
        >
          <ol class="b-problem-list">
            {listed.map((problem, index) => (
              <li key={index}>
                <button
                  type="button"
                  onClick={() => {
                    setOpen(false);
                    lead(problem);
                  }}
                >
                  <strong dir="auto">{placeOf(problem)}</strong>
                  <ProblemLine problem={problem} />
                </button>
              </li>
            ))}
          </ol>
          {problems.length > MOST_LISTED && <p class="b-hint">And {problems.length - MOST_LISTED} more.</p>}
        </Dialog>
      )}
    </>
  );
}
