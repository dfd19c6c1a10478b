import type { VNode } from 'preact';
import { SLOTS } from './slots.ts';
import { pageData, useBuilder } from './state.ts';

function Selected(): VNode | null {
  const path = useBuilder((state) => state.selection);
  const { FieldSettings, PageSettings } = SLOTS;
  const Settings = path.at(-2) === 'pages' ? PageSettings : FieldSettings;
  if (path.length === 0) return null;
  return (
    <fieldset key={path.join()} class="b-plain b-inspector" disabled={pageData.isReadOnly}>
      {Settings && <Settings path={path} omit={[]} />}
    </fieldset>
  );
}

export function SidePane(): VNode | null {
  const pane = useBuilder((state) => state.pane);
  const view = useBuilder((state) => state.view);
  const isOpen = useBuilder((state) => state.isPaneOpen);
  const Content = { settings: Selected, preview: SLOTS.Preview, source: SLOTS.Source }[pane];
  if (pane === 'settings' && view !== 'questions') return null;
  return (
    <section class="b-pane" aria-label="Side pane" data-pane={pane} data-open={isOpen}>
      <div class="b-pane-body">{Content && <Content />}</div>
    </section>
  );
}
