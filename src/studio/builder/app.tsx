import type { VNode } from 'preact';
import { Canvas } from './canvas/canvas.tsx';
import { Header } from './header.tsx';
import { Outline } from './outline.tsx';
import { SidePane } from './side-pane.tsx';
import { Notices } from './saving/notices.tsx';
import { FormSettings } from './settings/panels.tsx';
import { Translations } from './translations/translations.tsx';
import { pageData, show, useBuilder } from './state.ts';
import { Button } from './ui/button.tsx';
import { Toast } from './ui/toast.tsx';
import { NARROW, useMedia } from './ui/use-media.ts';

function Refusal(): VNode | null {
  const refusal = useBuilder((state) => state.refusal);
  if (!refusal) return null;
  return (
    <div class="b-banner b-bad" role="alert">
      <p>That change was not made. {refusal}</p>
      <Button label="Dismiss" icon="close" iconOnly onClick={() => show({ refusal: undefined })} />
    </div>
  );
}

function Unreadable({ fault }: { fault: string }): VNode {
  return (
    <div class="b-card b-unreadable">
      <h2>The text cannot be read</h2>
      <p>The builder waits until this is mended: {fault.replaceAll('`', '')}.</p>
      <Button
        label="Open the source"
        icon="code"
        onClick={() => show({ pane: 'source', isPaneOpen: true })}
      />
    </div>
  );
}

function View(): VNode {
  const view = useBuilder((state) => state.view);
  const fault = useBuilder((state) => state.fault);
  if (fault) return <Unreadable fault={fault} />;
  if (view === 'questions') return <Canvas />;
  return (
    // A viewer may still choose languages and search.
    <fieldset class={`b-plain b-sheet b-sheet-${view}`} disabled={pageData.isReadOnly && view === 'settings'}>
      <h2>{view === 'settings' ? 'Form settings' : 'Translations'}</h2>
      {view === 'settings' && <FormSettings />}
      {view === 'translations' && <Translations />}
    </fieldset>
  );
}

export function App(): VNode {
  const isNarrow = useMedia(NARROW);
  const isWide = useMedia('(width >= 75rem)');
  const isCanvas = useBuilder(({ view, fault }) => view === 'questions' && !fault);
  const isSettingsPane = useBuilder(({ pane }) => pane === 'settings');
  const isPaneOpen = useBuilder((state) => state.isPaneOpen);
  const hasPane = (isCanvas || !isSettingsPane) && (isPaneOpen || !isNarrow);
  const view = useBuilder((state) => state.view);
  return (
    <>
      <Header isNarrow={isNarrow} />
      <div class="b-notices">
        <Notices />
        <Refusal />
      </div>
      <div class="b-body">
        {isWide && isCanvas && isSettingsPane && <Outline />}
        <div key={view} class="b-view" inert={isNarrow && hasPane}>
          <View />
        </div>
        {hasPane && <SidePane isCovering={isNarrow} />}
        <Toast />
      </div>
    </>
  );
}
