import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Diagnostic } from '../../../syntax/diagnostic.ts';
import { checked } from '../saving/checking.ts';
import { useWatched } from '../saving/watched.ts';
import { pageData } from '../state.ts';
import { Icon } from '../ui/icon.tsx';
import type { SourceEditor } from './editor.ts';
import { linkEditor } from './link.ts';

const LISTED = 50;

/** A keyboard cannot point at a mark in the text, so each is listed too. */
function Faults({ onChoose }: { onChoose: (diagnostic: Diagnostic) => void }): VNode | null {
  const { diagnostics } = useWatched(checked);
  if (diagnostics.length === 0) return null;
  return (
    <ul class="b-faults" aria-label="Errors and warnings">
      {diagnostics.slice(0, LISTED).map((each, index) => (
        <li key={index}>
          <button
            type="button"
            class="b-problem"
            data-severity={each.severity}
            onClick={() => onChoose(each)}
          >
            <Icon name={each.severity} />
            <span>
              Line {each.line}: <span class="unseen">{each.severity}: </span>
              {`${each.message}; ${each.fix}`
                .split('`')
                .map((part, at) => (at % 2 ? <code>{part}</code> : part))}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Source(): VNode {
  const host = useRef<HTMLDivElement>(null);
  const foot = useRef<HTMLParagraphElement>(null);
  const [editor, setEditor] = useState<SourceEditor | 'failed'>();

  useLayoutEffect(() => {
    let stop: (() => void) | undefined;
    let isOpen = true;
    import('./editor.ts').then(
      (loaded) => {
        if (!isOpen) return;
        const link = linkEditor(loaded.SourceEditor, host.current!, () => foot.current?.focus());
        stop = link.stop;
        setEditor(link.editor);
      },
      () => setEditor('failed'),
    );
    return () => {
      isOpen = false;
      stop?.();
    };
  }, []);

  return (
    <div class="b-source">
      {typeof editor !== 'object' && (
        <p class="b-source-waiting" role="status">
          {editor ? 'The source view could not be loaded. Reload the page to try again.' : 'Loading…'}
        </p>
      )}
      <div class="b-code" dir="ltr" ref={host} />
      <Faults onChoose={(place) => typeof editor === 'object' && editor.goTo(place)} />
      <p class="b-pane-foot" ref={foot} tabIndex={-1}>
        <code>{pageData.file}</code> <span>Tab indents. Escape leaves the text.</span>
      </p>
    </div>
  );
}
