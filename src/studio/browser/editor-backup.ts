import { element } from '../../island/element.ts';

interface Backup {
  text: string;
  revision: string;
}

/**
 * Warns before unsaved text is left. A save can also end on another page, as when the sign-in has
 * run out, so the tab keeps what it sent until the editor shows that text again.
 */
export function guardText(form: HTMLFormElement, source: HTMLTextAreaElement): void {
  const key = `askwell-editor ${form.dataset.person} ${form.action}`;
  const unsaved = form.querySelector<HTMLElement>('#unsaved')!;
  const revision = form.querySelector<HTMLInputElement>('[name=revision]')!;
  const saved = unsaved.hidden ? source.defaultValue : undefined;
  let isSending = false;

  source.addEventListener('input', () => {
    isSending = false;
    unsaved.hidden = source.value === saved;
  });
  addEventListener('beforeunload', (event) => {
    if (!unsaved.hidden && !isSending) event.preventDefault();
  });
  form.addEventListener('submit', () => {
    isSending = true;
    const sent: Backup = { text: source.value, revision: revision.value };
    sessionStorage.setItem(key, JSON.stringify(sent));
  });

  const backup = JSON.parse(sessionStorage.getItem(key) ?? 'null') as Backup | null;
  sessionStorage.removeItem(key);
  if (!backup || backup.text.replace(/^\uFEFF/, '') === source.value) return;
  source.value = backup.text;
  revision.value = backup.revision;
  source.dispatchEvent(new Event('input'));
  const notice = 'Your last save did not go through. The text that you sent is back below.';
  form.prepend(element('p', { className: 'notice', role: 'status' }, notice));
}
