/** Questions, one under another. A group holds a list of its own, so the list and the card are one file. */
import type { TargetedKeyboardEvent, TargetedMouseEvent, VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import { moveTo, step } from '../actions/moves.ts';
import { cardAt, focusCard, focusOn, markOf, openCard } from '../focus.ts';
import { indexOf } from '../model/outline.ts';
import { nameOf, typeOf } from '../model/types.ts';
import { LogicSummary } from '../logic/index.ts';
import { pageData, root, select, useBuilder } from '../state.ts';
import { beginDrag } from '../ui/drag.ts';
import { Handle, stepOf } from '../ui/handle.tsx';
import { memo } from '../ui/memo.ts';
import { Runs, type ItemProps } from '../ui/runs.tsx';
import { isSamePath, listOf, valueAt } from '../values.ts';
import { AddButton } from './add-button.tsx';
import { CardProblems } from './card-problems.tsx';
import { CardTools } from './card-tools.tsx';
import { ClosedCard } from './closed-card.tsx';
import { questionSpot } from './drop-spots.ts';
import { OpenCard } from './open-card.tsx';

function onCardKey(event: TargetedKeyboardEvent<HTMLElement>, path: Path): void {
  const target = event.target as Element;
  if (event.defaultPrevented || event.isComposing || target.closest('dialog, [role=menu]')) return;
  const direction = stepOf(event);
  if (event.key === 'Escape') {
    // Leaving the label is what makes its key.
    event.currentTarget.focus({ preventScroll: true });
    select([]);
    focusCard(path, '.b-open');
  } else if (direction && event.altKey) {
    event.preventDefault();
    step(path, direction);
  } else if (direction && target.matches('.b-open')) {
    event.preventDefault();
    const cards = [...root.querySelectorAll('.b-question')];
    focusOn(
      cards[cards.indexOf(event.currentTarget) + direction]?.querySelector('.b-open, .b-label textarea'),
    );
  }
}

function onClosedClick({ target }: TargetedMouseEvent<HTMLElement>, path: Path): void {
  const clicked = target as Element;
  if (clicked.closest('.b-handle')) return;
  openCard(path, clicked.closest<HTMLElement>('[data-part]')?.dataset.part);
}

const Question = memo(({ path, item: field, locale }: ItemProps): VNode => {
  const isOpen = useBuilder(({ selection }) => isSamePath(selection, path));
  const next = path.with(-1, indexOf(path) + 1);
  const offersNext = useBuilder(({ value }) => isOpen && valueAt(value, next) !== undefined);
  const type = typeOf(pageData.format.types, field);
  const name = nameOf(field, locale);
  const holdsFields = !!type?.members || valueAt(field, ['fields']) !== undefined;

  function drag(event: PointerEvent): void {
    const item = cardAt(path)!.parentElement!;
    beginDrag(event, {
      item,
      label: name,
      spotAt: (_, y) => questionSpot(path, y),
      onDrop: (gap) => moveTo(path, gap),
    });
  }

  return (
    <div class="b-item" role="listitem">
      <div class={holdsFields ? 'b-group' : undefined}>
        <div
          class="b-question"
          role="group"
          aria-label={name}
          tabIndex={-1}
          data-at={markOf(path)}
          data-open={isOpen || undefined}
          onClick={isOpen ? undefined : (event) => onClosedClick(event, path)}
          onKeyDown={(event) => onCardKey(event, path)}
        >
          {!pageData.isReadOnly && (
            <Handle
              name={name}
              isTabStop={isOpen}
              onDrag={drag}
              onStep={(direction) => step(path, direction)}
            />
          )}
          {isOpen ? (
            <OpenCard path={path} field={field} type={type} />
          ) : (
            <ClosedCard field={field} type={type} locale={locale} />
          )}
          {!!valueAt(field, ['when']) && <LogicSummary path={path} />}
          <CardProblems path={path} />
          {isOpen && <CardTools path={path} field={field} type={type} />}
        </div>
        {holdsFields && (
          <QuestionList
            path={[...path, 'fields']}
            fields={valueAt(field, ['fields'])}
            locale={locale}
            addLabel="Add to this group"
          />
        )}
      </div>
      {offersNext && <AddButton gap={next} label="Add a question here" class="b-add-here" />}
    </div>
  );
});

interface QuestionListProps {
  path: Path;
  fields: unknown;
  locale: string;
  addLabel: string;
}

export const QuestionList = memo(({ path, fields, locale, addLabel }: QuestionListProps): VNode => {
  const all = listOf(fields);
  return (
    <div class="b-zone" data-list={JSON.stringify(path)}>
      <Runs path={path} items={all} locale={locale} Item={Question} />
      {all.length === 0 && <p class="b-empty">No questions here yet. What would you like to ask?</p>}
      <AddButton gap={[...path, all.length]} label={addLabel} class="b-add-last" />
    </div>
  );
});
