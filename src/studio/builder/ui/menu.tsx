import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, type ButtonProps } from './button.tsx';
import { Icon } from './icon.tsx';

export interface MenuItem {
  label: string;
  icon?: string;
  isDanger?: boolean;
  onChoose: () => void;
}

interface MenuProps extends Pick<ButtonProps, 'label' | 'icon' | 'iconOnly' | 'kind' | 'class'> {
  /** A `false` is left out. */
  items: (MenuItem | false)[];
}

const MARGIN = 8;

/** Under its button or, where there is no room, above it. */
function place(list: HTMLElement, button: Element): void {
  const { top, bottom, right } = button.getBoundingClientRect();
  const { offsetWidth, offsetHeight, style } = list;
  const fitsBelow = bottom + offsetHeight + MARGIN < innerHeight;
  style.top = `${Math.max(MARGIN, fitsBelow ? bottom : top - offsetHeight)}px`;
  style.left = `${Math.max(MARGIN, right - offsetWidth)}px`;
}

export function Menu({ items, ...button }: MenuProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const holder = useRef<HTMLSpanElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const opener = (): HTMLElement => holder.current!.querySelector('button')!;

  useLayoutEffect(() => {
    if (!list.current) return;
    list.current.showPopover();
    place(list.current, opener());
    list.current.querySelector('button')?.focus();
    function closeIfOutside({ target }: Event): void {
      if (!holder.current?.contains(target as Node)) setOpen(false);
    }
    const closing = new AbortController();
    for (const type of ['pointerdown', 'focusin', 'wheel'])
      addEventListener(type, closeIfOutside, { signal: closing.signal, passive: true });
    return () => closing.abort();
  }, [isOpen]);

  function close(): void {
    opener().focus();
    setOpen(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const all = [...list.current!.querySelectorAll('button')];
    const at = all.findIndex((each) => each === document.activeElement);
    const next = new Map([
      ['ArrowDown', at + 1],
      ['ArrowUp', at - 1],
      ['Home', 0],
      ['End', -1],
    ]).get(event.key);
    if (event.key === 'Escape' || event.key === 'Tab') close();
    else if (next === undefined) return;
    else all.at(next % all.length)?.focus();
    if (event.key !== 'Tab') event.preventDefault();
    event.stopPropagation();
  }

  return (
    <span class="b-menu" ref={holder}>
      <Button {...button} aria-haspopup="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} />
      {isOpen && (
        <div ref={list} popover="manual" role="menu" aria-label={button.label} onKeyDown={onKeyDown}>
          {items
            .filter((item) => !!item)
            .map(({ label, icon, isDanger, onChoose }, index) => (
              <button
                key={index}
                type="button"
                role="menuitem"
                class={isDanger ? 'error' : undefined}
                onClick={() => {
                  close();
                  onChoose();
                }}
              >
                {icon && <Icon name={icon} />}
                {label}
              </button>
            ))}
        </div>
      )}
    </span>
  );
}
