import { adoptStyle } from '../island/adopt-style.ts';
import { element } from '../island/element.ts';
import type { LiveForm } from '../island/live-form.ts';
import { askPerson } from './dialog.ts';

const CSS = `
  .aw dialog { width: min(36rem, 100vw - 1rem); max-width: none; max-height: calc(100dvh - 2rem); margin: auto;
    border: 1px solid var(--_line); border-radius: var(--_radius); padding: 1rem clamp(1rem, 4vw, 2rem) 0;
    background: var(--_surface); color: var(--_text); scroll-padding-bottom: 6rem }
  .aw dialog::backdrop { background: #0009 }
  .aw dialog h2:focus-visible { outline: 0 }
  .aw dialog dl > div { border-bottom: 1px solid var(--_line); padding: 0.5rem 0 }
  .aw dialog dt { color: var(--_muted) }
  .aw dialog dd { margin: 0; white-space: pre-line }
  .aw dialog .aw-choices { margin-top: 0.5rem }
  .aw dialog .aw-actions { position: sticky; bottom: 0; display: flex; gap: 1rem; margin-top: 0.5rem;
    border-top: 1px solid var(--_line); padding: 1rem 0; box-shadow: 0 -1rem 1rem -1rem #0005;
    background: var(--_surface) }`;

interface Asking {
  words: Record<'title' | 'intro' | 'confirm' | 'decline', string | undefined>;
  content?: HTMLElement[];
  mayConfirm?: () => boolean;
}

/** Puts a tool's question to the person. The agent's cancel, and the form's leaving the page, count as Decline. */
export function askInForm(
  live: LiveForm,
  { words, content = [], mayConfirm }: Asking,
  signal?: AbortSignal,
): Promise<boolean> {
  adoptStyle(CSS);
  // The title takes the focus, so that a key pressed for something else cannot confirm.
  const id = `${live.root.id}-_confirm`;
  const title = element('h2', { id, tabIndex: -1, autofocus: true }, words.title!);
  const confirm = element('button', { type: 'button' }, words.confirm!);
  const decline = element('button', { type: 'button' }, words.decline!);
  const actions = element('div', { className: 'aw-actions' }, confirm, decline);
  const dialog = element('dialog', {}, title, element('p', {}, words.intro!), ...content, actions);
  dialog.setAttribute('aria-labelledby', id);
  return askPerson(live.root, { dialog, confirm, decline, mayConfirm }, signal, live.signal);
}
