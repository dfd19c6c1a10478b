/** Deleting and moving, which ask first where logic would break. */
import { render, type VNode } from 'preact';
import type { Edit, Path } from '../../../editing/document/index.ts';
import { getState, pageData, root } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { tell } from '../ui/toast.tsx';
import { outlineOf } from './outline.ts';
import { describePart } from './references/describe.ts';
import { planDelete, planMove, type Plan } from './references/index.ts';

/** Gets the edits that were chosen, which include the delete or the move. It is not called after Cancel. */
type Proceed = (edits: Edit[]) => void;

const MOST_LISTED = 12;

interface QuestionProps {
  verb: 'Delete' | 'Move';
  name: string;
  plan: Plan;
  onAnswer: (edits?: Edit[]) => void;
}

function BreakageDialog({ verb, name, plan, onAnswer }: QuestionProps): VNode {
  const { breakages, lostTests } = plan;
  const canMend = breakages.some(({ remedy }) => remedy);
  const unlisted = breakages.length - MOST_LISTED;
  const [them, rely] = breakages.length === 1 ? ['it', 'This relies'] : ['them', 'These rely'];
  const alone = canMend ? `${verb} only` : `${verb} anyway`;
  return (
    <Dialog title={`${verb} ${name}?`} class="b-breakage" onClose={() => onAnswer()}>
      <p>
        {verb === 'Delete'
          ? `${rely} on it, and would stop working:`
          : `Logic can only use an answer that comes before it. ${rely} on where it is now:`}
      </p>
      <ul>
        {breakages.slice(0, MOST_LISTED).map(({ path, words, remedy }) => (
          <li key={path.join()}>
            <strong>{words}</strong>
            <span class="b-hint">
              {remedy ? `Updating ${remedy}.` : 'You will need to rewrite it yourself.'}
            </span>
          </li>
        ))}
        {unlisted > 0 && <li>And {unlisted} more.</li>}
      </ul>
      <p class="b-hint">
        {lostTests > 0 && canMend && `Updating also removes ${lostTests} of the form’s tests. `}
        {`“${alone}” leaves ${them} marked, for you to mend before you publish.`}
      </p>
      <div class="b-actions">
        <Button label="Cancel" autofocus onClick={() => onAnswer()} />
        <Button label={alone} kind={canMend ? undefined : 'primary'} onClick={() => onAnswer(plan.flagged)} />
        {canMend && (
          <Button label={`${verb} and update`} kind="primary" onClick={() => onAnswer(plan.mended)} />
        )}
      </div>
    </Dialog>
  );
}

const holder = document.createElement('div');

function carryOut(verb: QuestionProps['verb'], path: Path, plan: Plan, proceed: Proceed): void {
  if (plan.breakages.length === 0) {
    proceed(plan.mended);
    return;
  }
  const { value } = getState();
  function onAnswer(edits?: Edit[]): void {
    render(null, holder);
    holder.remove();
    // Another editor's save may have arrived meanwhile, and then the paths are no longer sure.
    if (edits && getState().value !== value)
      tell('The form has just changed, so nothing was done. Try again.');
    else if (edits) proceed(edits);
  }
  const name = describePart(outlineOf(value, pageData.format), path) ?? 'this';
  root.append(holder);
  render(<BreakageDialog verb={verb} name={name} plan={plan} onAnswer={onAnswer} />, holder);
}

/** Of a question, a group, a page, an option, a row or a column. */
export function deletePart(path: Path, proceed: Proceed): void {
  carryOut('Delete', path, planDelete(getState().value, pageData.format, path), proceed);
}

/** `to` is where the question, group or page stands afterwards. */
export function movePart(from: Path, to: Path, proceed: Proceed): void {
  carryOut('Move', from, planMove(getState().value, pageData.format, from, to), proceed);
}
