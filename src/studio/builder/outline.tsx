/** A list of the pages and questions, which leads to each. It is one stop for Tab, and the arrow keys go through it. */
import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Path } from '../../editing/document/index.ts';
import { isError } from '../../syntax/diagnostic.ts';
import { problemsOf } from './canvas/card-problems.tsx';
import { goTo } from './focus.ts';
import { hasPages, isPage } from './model/outline.ts';
import { nameOf, pageNameOf, typeOf } from './model/types.ts';
import { pageData, useBuilder, useLocale } from './state.ts';
import { stepOf } from './ui/handle.tsx';
import { Icon } from './ui/icon.tsx';
import { memo } from './ui/memo.ts';
import { Runs, type ItemProps } from './ui/runs.tsx';
import { isSamePath, listOf, textOf, valueAt } from './values.ts';

type Filter = Pick<ItemProps, 'locale' | 'query'>;

function matches(item: unknown, filter: Filter): boolean {
  const { locale, query = '' } = filter;
  return (
    ['label', 'title', 'text', 'key'].some((name) =>
      textOf(valueAt(item, [name]), locale)
        .toLowerCase()
        .includes(query),
    ) || listOf(valueAt(item, ['fields'])).some((member) => matches(member, filter))
  );
}

const Entry = memo(({ path, item, ...filter }: ItemProps): VNode | null => {
  const isCurrent = useBuilder(({ selection }) => isSamePath(selection, path));
  const hasError = useBuilder(({ problems }) => problemsOf(problems, path)?.some(isError));
  const icon = isPage(path) ? 'page' : (typeOf(pageData.format.types, item)?.icon ?? 'warning');
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isCurrent) button.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  if (filter.query && !matches(item, filter)) return null;
  return (
    <div role="listitem">
      <button
        ref={button}
        type="button"
        tabIndex={-1}
        class={isPage(path) ? 'b-outline-page' : undefined}
        aria-current={isCurrent || undefined}
        onClick={() => goTo(path)}
      >
        <Icon name={icon} />
        <span class="unseen">Go to </span>
        <span dir="auto">
          {isPage(path) ? pageNameOf(item, Number(path[1]), filter.locale) : nameOf(item, filter.locale)}
        </span>
        {hasError && (
          <span class="error" role="img" aria-label="has an error">
            <Icon name="error" />
          </span>
        )}
      </button>
      <Entries path={[...path, 'fields']} items={valueAt(item, ['fields'])} {...filter} />
    </div>
  );
});

function Entries({ path, items, ...filter }: Filter & { path: Path; items: unknown }): VNode | null {
  return listOf(items).length > 0 ? (
    <Runs path={path} items={listOf(items)} Item={Entry} {...filter} />
  ) : null;
}

function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = stepOf(event);
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}

export function Outline(): VNode {
  const [typed, setTyped] = useState('');
  const name = useBuilder(({ value }) => (hasPages(value) ? 'pages' : 'fields'));
  const items = useBuilder(({ value }) => value[name]);
  const filter = { locale: useLocale(), query: typed.trim().toLowerCase() };
  return (
    <nav
      class="b-outline"
      aria-label="Outline"
      data-searching={!!filter.query || undefined}
      onKeyDown={onKeyDown}
    >
      <label class="b-search">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Find a question. The down arrow leads into the list"
          placeholder="Find a question"
          data-own-undo
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <Entries path={[name]} items={items} {...filter} />
      {filter.query && !matches({ fields: items }, filter) && (
        <p class="b-hint">No question has those words.</p>
      )}
    </nav>
  );
}
