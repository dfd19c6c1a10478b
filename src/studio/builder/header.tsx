import type { VNode } from 'preact';
import { ProblemList } from './problem-list.tsx';
import { redo, undo } from './shortcuts.ts';
import { PublishButton, SaveStatus } from './saving/status.tsx';
import { pageData, show, useBuilder } from './state.ts';
import { Button } from './ui/button.tsx';

const VIEWS = [
  ['questions', 'Questions'],
  ['settings', 'Settings'],
  ['translations', 'Translations'],
] as const;

const PANES = [
  ['preview', 'Preview', 'eye'],
  ['source', 'Source', 'code'],
] as const;

export function Header({ isNarrow }: { isNarrow: boolean }): VNode {
  const view = useBuilder((state) => state.view);
  const pane = useBuilder((state) => state.pane);
  const canUndo = useBuilder((state) => state.canUndo);
  const canRedo = useBuilder((state) => state.canRedo);
  const { isReadOnly } = pageData;
  return (
    <div class="b-header">
      <div class="b-views" role="group" aria-label="What to edit">
        {VIEWS.map(([name, label]) => (
          <Button
            key={name}
            label={label}
            kind="quiet"
            aria-pressed={view === name}
            onClick={() => show({ view: name, isPaneOpen: false, ...(isNarrow && { pane: 'settings' }) })}
          />
        ))}
      </div>
      <div class="b-status">
        <ProblemList />
        {isReadOnly ? <span class="muted">View only</span> : <SaveStatus />}
      </div>
      <div class="b-tools">
        {!isReadOnly && (
          <Button label="Undo" icon="undo" iconOnly aria-disabled={!canUndo} data-repeats onClick={undo} />
        )}
        {!isReadOnly && (
          <Button label="Redo" icon="redo" iconOnly aria-disabled={!canRedo} data-repeats onClick={redo} />
        )}
        {PANES.map(([name, label, icon]) => (
          <Button
            key={name}
            label={label}
            icon={icon}
            kind="quiet"
            class="b-pane-button"
            aria-pressed={pane === name}
            onClick={() =>
              show(pane === name ? { pane: 'settings', isPaneOpen: false } : { pane: name, isPaneOpen: true })
            }
          />
        ))}
        {!isReadOnly && <PublishButton />}
      </div>
    </div>
  );
}
