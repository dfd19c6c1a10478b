import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { keysOnCard } from './canvas/open-card.tsx';
import { isPage } from './model/outline.ts';
import { nameOf, pageNameOf, typeOf } from './model/types.ts';
import { Preview } from './preview/preview.tsx';
import { FieldSettings, PageSettings } from './settings/panels.tsx';
import { Source } from './source/source.tsx';
import { pageData, show, useBuilder, useLocale } from './state.ts';
import { afterRender } from './ui/after-render.ts';
import { Button } from './ui/button.tsx';
import { Icon } from './ui/icon.tsx';
import { memo } from './ui/memo.ts';
import { valueAt } from './values.ts';

const SHORTCUTS = [
  ['Enter', 'Next option'],
  ['Alt ↑ ↓', 'Move a question or an option'],
  ['Esc', 'Close a question'],
  [`${/Mac|iP/.test(navigator.userAgent) ? '⌘' : 'Ctrl'} Z`, 'Undo'],
];

function NothingSelected(): VNode {
  return (
    <div class="b-inspector b-welcome">
      <span class="b-tile">
        <Icon name="settings" />
      </span>
      <p>Choose a question to see its settings and its logic.</p>
      <Button
        label="Settings of the whole form"
        onClick={() => show({ view: 'settings', isPaneOpen: false })}
      />
      {!pageData.isReadOnly && (
        <dl>
          {SHORTCUTS.map(([keys, effect]) => (
            <div key={keys}>
              <dt>{effect}</dt>
              <dd>
                <kbd>{keys}</kbd>
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

const Selected = memo((): VNode => {
  const path = useBuilder((state) => state.selection);
  const type = useBuilder(({ value }) => typeOf(pageData.format.types, valueAt(value, path)));
  const Settings = isPage(path) ? PageSettings : FieldSettings;
  if (path.length === 0) return <NothingSelected />;
  return (
    <fieldset key={path.join()} class="b-plain b-inspector" disabled={pageData.isReadOnly}>
      <Settings path={path} omit={isPage(path) ? ['title'] : keysOnCard(type)} />
    </fieldset>
  );
});

function SelectedName(): VNode {
  const locale = useLocale();
  const name = useBuilder(({ value, selection }) => {
    if (selection.length === 0) return 'Question settings';
    const item = valueAt(value, selection);
    return isPage(selection) ? pageNameOf(item, Number(selection[1]), locale) : nameOf(item, locale);
  });
  return <>{name}</>;
}

/** `isCovering` is for a narrow screen, where it takes the place of the view. */
export function SidePane({ isCovering }: { isCovering: boolean }): VNode {
  const pane = useBuilder((state) => state.pane);
  const section = useRef<HTMLElement>(null);
  const Content = { settings: Selected, preview: Preview, source: Source }[pane];
  const close = (): void => show({ pane: 'settings', isPaneOpen: false });

  useLayoutEffect(() => {
    if (!isCovering) return undefined;
    const opener = document.activeElement;
    section.current!.focus();
    return () =>
      afterRender(() => {
        if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
      });
  }, [isCovering]);

  return (
    <section ref={section} class="b-pane" aria-label="Side pane" tabIndex={-1} data-pane={pane}>
      <div class="b-pane-title">
        <h2 dir="auto">{{ settings: <SelectedName />, preview: 'Preview', source: 'Source' }[pane]}</h2>
        {isCovering && <Button label="Done" kind="primary" onClick={close} />}
        {!isCovering && pane !== 'settings' && (
          <Button label={`Close the ${pane}`} icon="close" iconOnly onClick={close} />
        )}
      </div>
      <div class="b-pane-body">
        <Content />
      </div>
    </section>
  );
}
