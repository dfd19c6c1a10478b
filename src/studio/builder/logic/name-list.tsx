import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { TextInput } from '../ui/text-input.tsx';

export interface Name {
  /** What is typed. */
  code: string;
  name: string;
}

interface NameListProps<Item> {
  label: string;
  items: Item[];
  onChoose: (item: Item) => void;
}

const MOST_UNFILTERED = 10;
const MOST_SHOWN = 60;

/** Things to put into a text, each with what it is. A long list gets a search box. */
export function NameList<Item extends Name>({ label, items, onChoose }: NameListProps<Item>): VNode {
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const found = items.filter(({ code, name }) => `${name} ${code}`.toLowerCase().includes(wanted));
  return (
    <>
      {items.length > MOST_UNFILTERED && (
        <TextInput
          label={`Search ${label.toLowerCase()}`}
          placeholder="Search"
          hideLabel
          inputMode="search"
          value={search}
          onCommit={setSearch}
        />
      )}
      <ul class="b-names" aria-label={label}>
        {found.slice(0, MOST_SHOWN).map((item, index) => (
          <li key={index}>
            <button type="button" onClick={() => onChoose(item)}>
              <span dir="auto">{item.name}</span> <code>{item.code}</code>
            </button>
          </li>
        ))}
      </ul>
      <p class="b-hint" role="status">
        {found.length > MOST_SHOWN && `Search to see the other ${found.length - MOST_SHOWN}.`}
        {found.length === 0 && 'Nothing matches.'}
      </p>
    </>
  );
}
