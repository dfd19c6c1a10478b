import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { MOST_NESTING } from '../../../engine/limits.ts';
import { addQuestion } from '../actions/questions.ts';
import { startPageAt } from '../actions/pages.ts';
import { cardsOf } from '../model/cards.ts';
import { depthOf, indexOf } from '../model/outline.ts';
import { pageData } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { TypePicker, type Offer } from './type-picker.tsx';

function offersAt(gap: Path): Offer[] {
  const offers = pageData.format.types
    .filter(({ members }) => !members || depthOf(gap) < MOST_NESTING)
    .flatMap(cardsOf)
    .map((type): Offer => ({ ...type, onChoose: () => addQuestion(gap, type) }));
  const page: Offer = {
    name: 'Page break',
    description: 'What follows goes on a new page.',
    category: 'Layout',
    icon: 'page',
    onChoose: () => startPageAt(gap),
  };
  return depthOf(gap) === 0 && indexOf(gap) > 0 ? [...offers, page] : offers;
}

/** `gap` is the path that the new question gets. */
export function AddButton({
  gap,
  label,
  class: more,
}: {
  gap: Path;
  label: string;
  class: string;
}): VNode | null {
  const [isPicking, setPicking] = useState(false);
  if (pageData.isReadOnly) return null;
  return (
    <>
      <Button
        label={label}
        icon="plus"
        class={`b-add ${more}`}
        aria-haspopup="dialog"
        onClick={() => setPicking(true)}
      />
      {isPicking && (
        <TypePicker title="Add a question" offers={offersAt(gap)} onClose={() => setPicking(false)} />
      )}
    </>
  );
}
