/** Has the server check the text after each pause, and make its preview while that is open. */

import { isError, type Diagnostic } from '../../../syntax/diagnostic.ts';
import type { Bundle, CheckReply, EndingReply, Rendering, Sending } from '../preview/protocol.ts';
import { getState, setDiagnostics, subscribe } from '../state.ts';
import { Failure } from './line.ts';
import { naming, type Action } from './protocol.ts';
import { post, saver } from './session.ts';
import { Watched } from './watched.ts';

interface Checked {
  /** What the diagnostics are of. */
  text?: string;
  diagnostics: Diagnostic[];
  /** The last that could be made, with its text. */
  preview?: Rendering & { bundle: Bundle; text: string };
  /** Why the text that was last checked has none. */
  previewFault?: string;
  failure?: Failure;
}

const PAUSE_MS = 200;
const RETRY_MS = 4000;
const MOST_BUNDLES = 20;

export const checked = new Watched<Checked>({ diagnostics: [] });

const bundles = new Map<string, Bundle>();
let locale: string | undefined;
/** What the last reply was for. */
let answered: { text: string; locale?: string; hasPreview: boolean } | undefined;
let isAsking = false;
let timer: number | undefined;

/** Sends only how the text differs from the saved one, unless that has been replaced. */
async function postAbout<Reply extends { isStale?: boolean }>(
  action: Action,
  text: string,
  fields: object,
): Promise<Reply> {
  // A save that is under way would replace the text that this one is told by.
  await saver.idle;
  const reply = await post<Reply>(action, { ...fields, ...naming(saver.saved, text) });
  return reply.isStale ? post<Reply>(action, { ...fields, revision: '', text }) : reply;
}

function checkAfter(delay: number): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => void check(), delay);
}

function withBundle(rendering: Rendering, text: string): Checked['preview'] {
  const bundle = rendering.bundle ?? bundles.get(rendering.bundleKey)!;
  if (bundles.size >= MOST_BUNDLES) bundles.clear();
  bundles.set(rendering.bundleKey, bundle);
  return { ...rendering, bundle, text };
}

async function check(): Promise<void> {
  const { text, pane } = getState();
  const wanted = { text, locale, hasPreview: pane === 'preview' };
  const isAnswered =
    answered?.text === text && (!wanted.hasPreview || (answered.hasPreview && answered.locale === locale));
  // Here, and not as the reply comes, because Undo may bring back a text that was checked.
  if (checked.value.text === text) setDiagnostics(checked.value.diagnostics, text);
  if (isAsking || isAnswered) return;
  isAsking = true;
  try {
    const preview = wanted.hasPreview ? { locale, known: [...bundles.keys()] } : undefined;
    const reply = await postAbout<CheckReply>('check', text, { preview });
    const { diagnostics, previewFault } = reply;
    answered = wanted;
    const shown = reply.preview ? withBundle(reply.preview, text) : checked.value.preview;
    checked.set({ text, diagnostics, preview: shown, previewFault, failure: undefined });
    checkAfter(getState().text === text ? 0 : PAUSE_MS);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    checked.set({ failure: error });
    // A text that was refused is not sent again.
    answered = error.isPassing || error.status === 401 ? undefined : wanted;
    checkAfter(RETRY_MS);
  } finally {
    isAsking = false;
  }
}

/** Of the text as it is now, which also shows them. If the server cannot say, the page of Publish will. */
export async function hasErrors(): Promise<boolean> {
  const { text } = getState();
  const { diagnostics } =
    checked.value.text === text
      ? checked.value
      : await postAbout<CheckReply>('check', text, {}).catch(() => ({ diagnostics: [] }));
  setDiagnostics(diagnostics, text);
  return diagnostics.some(isError);
}

/** Whether the preview's absence, or its age, is known to be the text's fault. */
export function isPreviewHeld({ text, preview }: Checked): boolean {
  return !!answered?.hasPreview && preview?.text !== text;
}

export function previewIn(wanted: string): void {
  locale = wanted;
  checkAfter(0);
}

/** As the form on show would end. */
export async function endingFor(sending: Sending & { isFull: boolean }): Promise<EndingReply> {
  const { text, locale: shown } = checked.value.preview!;
  try {
    return await postAbout<EndingReply>('ending', text, { ...sending, locale: shown });
  } catch (error) {
    return { notice: (error as Error).message };
  }
}

/** In a list of the form on show. A failure gives an empty reply, as on a real page. */
export function optionsFor(query: string): Promise<object> {
  const { text, locale: shown } = checked.value.preview!;
  return postAbout('options', text, { query, locale: shown }).catch(() => ({}));
}

export function startChecking(): void {
  let last = getState();
  subscribe(() => {
    const { text, pane } = getState();
    if (text !== last.text) checkAfter(PAUSE_MS);
    else if (pane !== last.pane) checkAfter(0);
    last = getState();
  });
  checkAfter(0);
}
