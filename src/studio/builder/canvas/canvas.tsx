import type { VNode } from 'preact';
import { addPage } from '../actions/pages.ts';
import { idOf } from '../sharing.ts';
import { Endings } from '../logic/index.ts';
import { pageData, select, useBuilder, useLocale, useValue } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { memo } from '../ui/memo.ts';
import { Problems } from '../ui/problems.tsx';
import { TextAt } from '../ui/text-input.tsx';
import { isMap, listOf } from '../values.ts';
import { Page } from './page.tsx';
import { QuestionList } from './question-list.tsx';

function Cover(): VNode {
  return (
    <fieldset
      class="b-plain b-cover"
      data-at=""
      tabIndex={-1}
      disabled={pageData.isReadOnly}
      onFocusIn={() => select([])}
    >
      <TextAt
        path={['name']}
        label="Title"
        placeholder="Give your form a title"
        class="b-inline b-label"
        hideLabel
        wraps
        isKept
      />
      <TextAt
        path={['description']}
        label="Introduction"
        placeholder="Say what it is for, and how long it takes (optional)"
        class="b-inline b-note"
        hideLabel
        multiline
      />
      <Problems path={['name']} />
      <Problems path={['description']} />
    </fieldset>
  );
}

function Pages(): VNode {
  const locale = useLocale();
  const pages = listOf(useValue(['pages']));
  const fields = useValue(['fields']);
  if (pages.length > 0) {
    return (
      <>
        {pages.map((page, index) => (
          <Page
            key={isMap(page) ? idOf(page) : -index}
            page={page}
            index={index}
            count={pages.length}
            locale={locale}
          />
        ))}
      </>
    );
  }
  return (
    <div class="b-page">
      <QuestionList path={['fields']} fields={fields} locale={locale} addLabel="Add a question" />
    </div>
  );
}

function AddPage(): VNode | null {
  const hasQuestions = useBuilder(({ value }) => listOf(value.pages ?? value.fields).length > 0);
  if (pageData.isReadOnly || !hasQuestions) return null;
  return <Button label="Add a page" icon="page" kind="quiet" class="b-add-page" onClick={addPage} />;
}

export const Canvas = memo((): VNode => {
  return (
    <div class="b-sheet b-canvas">
      <h2 class="unseen">Questions</h2>
      <Cover />
      <Pages />
      <AddPage />
      <fieldset class="b-plain b-foot" disabled={pageData.isReadOnly}>
        <Endings />
      </fieldset>
    </div>
  );
});
