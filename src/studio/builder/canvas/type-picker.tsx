import type { VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import type { TypeFormat } from '../../../definition/format.ts';
import { searchCards, type Searched } from '../model/cards.ts';
import { Dialog } from '../ui/dialog.tsx';
import { stepOf } from '../ui/handle.tsx';
import { Icon } from '../ui/icon.tsx';

export interface Offer extends Searched, Pick<TypeFormat, 'icon'> {
  onChoose: () => void;
}

interface TypePickerProps {
  title: string;
  offers: Offer[];
  note?: string;
  onClose: () => void;
}

/** What people ask most comes first. Any other category follows. */
const FIRST_CATEGORIES = ['Text', 'Choice', 'Rating'];

function rankOf({ category }: Offer): number {
  return [...FIRST_CATEGORIES, category].indexOf(category);
}

export function TypePicker({ title, offers, note, onClose }: TypePickerProps): VNode {
  const id = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const groups = Map.groupBy(
    searchCards(
      offers.toSorted((one, other) => rankOf(one) - rankOf(other)),
      query,
    ),
    ({ category }) => (query.trim() ? 'Found' : category),
  );
  const shown = [...groups.values()].flat();
  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active, query]);

  function choose(offer: Offer | undefined): void {
    if (!offer) return;
    onClose();
    offer.onChoose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepOf(event);
    if (event.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) setActive((active + step + shown.length) % (shown.length || 1));
    else choose(shown[active]);
  }

  function option(offer: Offer): VNode {
    const index = shown.indexOf(offer);
    return (
      <div
        key={offer.name}
        id={`${id}-${index}`}
        role="option"
        aria-selected={index === active}
        onClick={() => choose(offer)}
      >
        <span class="b-tile">
          <Icon name={offer.icon} />
        </span>
        <strong>{offer.name}</strong>
        <span>{offer.description}</span>
      </div>
    );
  }

  return (
    <Dialog title={title} class="b-picker" waitsForTap onClose={onClose}>
      {note && <p class="b-hint">{note}</p>}
      <label class="b-search">
        <Icon name="search" />
        <input
          type="text"
          role="combobox"
          aria-label="Search the types"
          aria-expanded={shown.length > 0}
          aria-controls={id}
          aria-activedescendant={shown[active] && `${id}-${active}`}
          placeholder="Search, such as rating or email"
          autocomplete="off"
          value={query}
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
            setActive(0);
          }}
        />
      </label>
      <div id={id} role="listbox" aria-label="Types" hidden={shown.length === 0}>
        {[...groups].map(([category, members]) => (
          <div key={category} role="group" aria-label={category}>
            <p aria-hidden="true">{category}</p>
            {members.map(option)}
          </div>
        ))}
      </div>
      <p class="muted" role="status">
        {shown.length === 0 && `No type matches “${query.trim()}”.`}
      </p>
    </Dialog>
  );
}
