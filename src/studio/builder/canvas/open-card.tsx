import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { TypeFormat } from '../../../definition/format.ts';
import { settleKey } from '../actions/naming.ts';
import { addButtonAfter, cardAt, focusOn } from '../focus.ts';
import { InsertAnswer } from '../logic/index.ts';
import { optionListsOf, settingOf } from '../model/types.ts';
import { pageData, useLocale } from '../state.ts';
import { TextAt } from '../ui/text-input.tsx';
import { valueAt } from '../values.ts';
import { SettingsButton, TypeButton, type OpenProps } from './card-tools.tsx';
import { enterOptions, OptionsEditor } from './options-editor.tsx';
import { Sketch } from './sketch.tsx';
import { ListSketch } from '../lists/card.tsx';
import { hasList, SOURCE } from '../lists/source.ts';

/** The keys that are edited on the card, which the side pane leaves out. */
export function keysOnCard(type: TypeFormat | undefined): string[] {
  return ['label', 'text', 'hint', ...optionListsOf(type).map(({ name }) => name)];
}

export function OpenCard(props: OpenProps): VNode {
  const { path, field, type } = props;
  const locale = useLocale();
  const wasTyped = useRef(false);
  // Beside a file, options are rare, and are edited only where the text has some.
  const lists = optionListsOf(type).filter(
    ({ name }) => !hasList(field) || valueAt(field, [name]) !== undefined,
  );
  const label = settingOf(type, 'label');
  // A site's own type may bring options, which stay its own until the author asks to change them.
  const ownLists = lists.filter(({ name }) => valueAt(field, [name]) !== undefined || !type?.defaults[name]);

  function onLabelKey({ key }: KeyboardEvent): void {
    if (key !== 'Enter') return;
    const card = cardAt(path)!;
    if (ownLists[0]) enterOptions(path, ownLists[0]);
    else focusOn(card.querySelector('.b-note textarea') ?? addButtonAfter(path));
  }

  return (
    <>
      <div class="b-card-top">
        <TypeButton {...props} />
        <SettingsButton />
      </div>
      <fieldset class="b-plain" disabled={pageData.isReadOnly}>
        <div class="b-with-answer" onInput={() => (wasTyped.current = true)}>
          <TextAt
            path={[...path, 'label']}
            label={label?.label ?? 'Question'}
            placeholder={
              label?.isRequired ? 'Type your question' : `${label?.label ?? 'Question'} (optional)`
            }
            class="b-inline b-label"
            hideLabel
            wraps
            isKept={label?.isRequired}
            onKeyDown={onLabelKey}
            onBlur={() => {
              if (wasTyped.current) settleKey(path);
              wasTyped.current = false;
            }}
          />
          {!pageData.isReadOnly && <InsertAnswer path={[...path, 'label']} />}
        </div>
        {settingOf(type, 'text') && (
          <div class="b-with-answer">
            <TextAt
              path={[...path, 'text']}
              label="Text"
              placeholder="Type some text"
              class="b-inline b-note"
              hideLabel
              multiline
            />
            <InsertAnswer path={[...path, 'text']} />
          </div>
        )}
        {settingOf(type, 'hint') && (
          <TextAt
            path={[...path, 'hint']}
            label="Help text"
            placeholder="Help text (optional)"
            class="b-inline b-help"
            hideLabel
            multiline
          />
        )}
        {type && ownLists.length === 0 && <Sketch field={field} type={type} locale={locale} />}
        {hasList(field) && ownLists.length > 0 && <ListSketch from={valueAt(field, [SOURCE])} />}
        {type && (
          <div class="b-lists">
            {lists.map((list) => (
              <OptionsEditor key={list.name} path={path} field={field} type={type} list={list} />
            ))}
          </div>
        )}
      </fieldset>
    </>
  );
}
