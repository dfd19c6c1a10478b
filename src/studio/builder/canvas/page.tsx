import type { VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import { moveTo, step } from '../actions/moves.ts';
import { joinPage } from '../actions/pages.ts';
import { duplicate, remove } from '../actions/questions.ts';
import { cardAt, focusOn, markOf } from '../focus.ts';
import { pageNameOf } from '../model/types.ts';
import { LogicSummary } from '../logic/index.ts';
import { pageData, select, useBuilder } from '../state.ts';
import { beginDrag } from '../ui/drag.ts';
import { Handle } from '../ui/handle.tsx';
import { memo } from '../ui/memo.ts';
import { Menu } from '../ui/menu.tsx';
import { TextAt } from '../ui/text-input.tsx';
import { isOn, isSamePath, valueAt } from '../values.ts';
import { CardProblems } from './card-problems.tsx';
import { SettingsButton } from './card-tools.tsx';
import { pageSpot } from './drop-spots.ts';
import { QuestionList } from './question-list.tsx';
import { Icon } from '../ui/icon.tsx';

interface PageProps {
  page: unknown;
  index: number;
  count: number;
  locale: string;
}

function PageMenu({ path, index, count }: { path: Path; index: number; count: number }): VNode {
  return (
    <Menu
      label={`Actions for page ${index + 1}`}
      icon="more"
      iconOnly
      items={[
        index > 0 && { label: 'Move up', icon: 'up', onChoose: () => step(path, -1) },
        index < count - 1 && { label: 'Move down', icon: 'down', onChoose: () => step(path, 1) },
        { label: 'Duplicate', icon: 'copy', onChoose: () => duplicate(path) },
        index > 0 && { label: 'Join with the page before', icon: 'page', onChoose: () => joinPage(index) },
        count > 1 && {
          label: 'Delete with its questions',
          icon: 'trash',
          isDanger: true,
          onChoose: () => remove(path),
        },
      ]}
    />
  );
}

export const Page = memo(({ page, index, count, locale }: PageProps): VNode => {
  const path = ['pages', index];
  const isOpen = useBuilder(({ selection }) => isSamePath(selection, path));
  const name = `page ${index + 1}`;
  const open = isOpen ? undefined : () => select(path);

  function drag(event: PointerEvent): void {
    const [item, label] = [cardAt(path)!.parentElement!, pageNameOf(page, index, locale)];
    beginDrag(event, { item, label, spotAt: (_, y) => pageSpot(y), onDrop: (gap) => moveTo(path, gap) });
  }

  return (
    <div class="b-page">
      <div class="b-page-head" tabIndex={-1} data-at={markOf(path)} data-open={isOpen || undefined}>
        <div class="b-page-bar">
          {!pageData.isReadOnly && (
            <Handle name={name} onDrag={drag} onStep={(direction) => step(path, direction)} />
          )}
          <h3 onClick={open}>
            Page {index + 1} of {count}
          </h3>
          {isOpen && <SettingsButton />}
          {!pageData.isReadOnly && <PageMenu path={path} index={index} count={count} />}
        </div>
        <fieldset class="b-plain" disabled={pageData.isReadOnly} onFocusIn={open}>
          <TextAt
            path={[...path, 'title']}
            label={`Title of ${name}`}
            placeholder="Page title (optional)"
            class="b-inline b-label"
            hideLabel
            wraps
            onKeyDown={({ key }) =>
              key === 'Enter' && focusOn(cardAt(path)!.parentElement!.querySelector('.b-open, .b-add'))
            }
          />
        </fieldset>
        {isOn(valueAt(page, ['shuffle'])) && (
          <span class="b-logic-summary">
            <Icon name="shuffle" />
            <span>Shuffled with its neighbours</span>
          </span>
        )}
        {!!valueAt(page, ['when']) && <LogicSummary path={path} />}
        <CardProblems path={path} />
      </div>
      <QuestionList
        path={[...path, 'fields']}
        fields={valueAt(page, ['fields'])}
        locale={locale}
        addLabel="Add a question"
      />
    </div>
  );
});
