import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { checked, endingFor, isPreviewHeld, optionsFor, previewIn } from '../saving/checking.ts';
import { useWatched } from '../saving/watched.ts';
import { getState, pageData, useBuilder } from '../state.ts';
import { Button } from '../ui/button.tsx';
import type { Carried, FromFrame, Place, ToFrame } from './protocol.ts';
import { valueFor, WhatIf, whatIf } from './what-if.tsx';

const RETRY_MS = 4000;
const WIDTHS = { Phone: 375, Desktop: 960 };
type Device = keyof typeof WIDTHS;

/** They outlast the frame, which goes whenever another pane is chosen. */
const kept: { device: Device; carried?: Carried } = { device: 'Phone' };

function placeOf(path: Path): Place {
  const indexes = path.filter((_, at) => ['pages', 'fields'].includes(String(path[at - 1]))).map(Number);
  return path[0] === 'fields' ? [0, ...indexes] : indexes;
}

function useWidthOf(element: { current: Element | null }): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry!.contentRect.width));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return width;
}

interface Framed {
  isReady: boolean;
  note: string;
  restart: () => void;
}

/** Keeps the frame up with the text and the selection. */
function useFrame(frame: { current: HTMLIFrameElement | null }): Framed {
  const { preview } = useWatched(checked);
  const selection = useBuilder((state) => state.selection);
  const isCurrent = useBuilder((state) => state.text === preview?.text);
  const [loads, setLoads] = useState(0);
  const [note, setNote] = useState('');
  const revealed = useRef<string>(undefined);
  // To any origin, because a sandboxed frame's has no name. The page's policy lets it hold only ours.
  const tell = (message: ToFrame): void => frame.current?.contentWindow?.postMessage(message, '*');

  useLayoutEffect(() => {
    function hear({ source, data }: MessageEvent<FromFrame>): void {
      if (source !== frame.current?.contentWindow) return;
      if (data.kind === 'ready') setLoads((count) => count + 1);
      else if (data.kind === 'note') setNote(data.text);
      else if (data.kind === 'progress') kept.carried = data.carried;
      else if (data.kind === 'locale') previewIn(data.locale);
      else if (data.kind === 'search')
        void optionsFor(data.query).then((reply) => tell({ kind: 'options', id: data.id, reply }));
      else
        void endingFor({ ...data.sending, isFull: whatIf.value.isFull }).then((reply) =>
          tell({ kind: 'ending', reply }),
        );
    }
    addEventListener('message', hear);
    return () => removeEventListener('message', hear);
  }, []);

  const { chosen } = useWatched(whatIf);
  useLayoutEffect(() => {
    if (loads === 0 || !preview) return;
    const assigned = Object.fromEntries(preview.conditions.map((each) => [each.key, valueFor(each)]));
    tell({ kind: 'assign', assigned });
  }, [loads, preview, chosen]);

  useLayoutEffect(() => {
    if (loads === 0 || !preview) return;
    const { text, ...rendering } = preview;
    tell({ kind: 'show', rendering, carried: kept.carried });
  }, [loads, preview]);

  // A question's place is known only in the text that is on show.
  useLayoutEffect(() => {
    if (loads === 0 || !isCurrent) return;
    const place = placeOf(getState().selection);
    // After an edit it is only marked, so that the person stays on the page that they had reached.
    tell({ kind: 'reveal', place, isNew: revealed.current !== place.join() });
    revealed.current = place.join();
  }, [loads, preview, isCurrent, selection]);

  return { isReady: loads > 0, note, restart: () => tell({ kind: 'restart' }) };
}

function Waiting(): VNode | null {
  const state = useWatched(checked);
  const { preview, previewFault, failure } = state;
  const shown = preview ? ' This is the last version that worked.' : '';
  let words = preview ? '' : 'Loading the preview…';
  if (failure) words = `The preview cannot follow. ${failure.message}`;
  else if (previewFault) words = `The preview could not be made. ${previewFault}`;
  else if (isPreviewHeld(state)) words = `The preview waits until the errors are mended.${shown}`;
  return words ? <p>{words}</p> : null;
}

export function Preview(): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const [device, setDevice] = useState(kept.device);
  const [isWide, setWide] = useState(false);
  const { isReady, note, restart } = useFrame(frame);
  const [tries, setTries] = useState({ begun: 0, ended: 0 });
  // What has loaded is not the frame's page if the line was down, or the session had ended.
  useLayoutEffect(() => {
    if (isReady || tries.ended <= tries.begun) return undefined;
    const timer = setTimeout(() => setTries({ begun: tries.ended, ended: tries.ended }), RETRY_MS);
    return () => clearTimeout(timer);
  }, [isReady, tries]);
  const room = useWidthOf(stage);
  kept.device = device;
  // Where there is more room than a desktop needs, it takes all of it.
  const width = device === 'Desktop' ? Math.max(WIDTHS.Desktop, room) : WIDTHS.Phone;
  const scale = Math.min(1, room / width) || 1;
  return (
    <div class="b-preview" data-device={device} data-wide={isWide}>
      <div class="b-preview-bar">
        <div class="b-row" role="group" aria-label="Width of the preview">
          {(['Phone', 'Desktop'] as const).map((name) => (
            <Button
              key={name}
              label={name}
              kind="quiet"
              aria-pressed={device === name}
              onClick={() => setDevice(name)}
            />
          ))}
        </div>
        <div class="b-row">
          <Button
            label="Enlarge"
            kind="quiet"
            class="b-enlarge"
            aria-pressed={isWide}
            onClick={() => setWide(!isWide)}
          />
          <Button label="Start again" onClick={restart} />
        </div>
      </div>
      <WhatIf />
      <div class="b-stage" ref={stage}>
        <iframe
          key={tries.begun}
          ref={frame}
          onLoad={() => setTries({ ...tries, ended: tries.begun + 1 })}
          title="Preview of the form"
          src={pageData.draft.urls.frame}
          sandbox="allow-scripts allow-forms"
          style={{
            width: `${width}px`,
            height: `${100 / scale}%`,
            scale: String(scale),
            left: `${(room - width * scale) / 2}px`,
          }}
        />
      </div>
      <div class="b-preview-notes" role="status">
        <Waiting />
        {note && <p>{note}</p>}
      </div>
      <p class="b-pane-foot">Nothing that you enter here is stored.</p>
    </div>
  );
}
