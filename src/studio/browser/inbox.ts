const POLL_MS = 1000;

/** They act only while the focus is in a row, so they take no key from typing or from speech input elsewhere. */
function addShortcuts(list: HTMLElement): void {
  list.addEventListener('keydown', (event) => {
    const target = event.target as Element;
    const row = [...list.children].find((each) => each.contains(target));
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = target.matches('input') ? 'input' : 'a.open';
    const focus = (element: Element | null | undefined): void => (element as HTMLElement | null)?.focus();
    if (event.key === 'j') focus(row.nextElementSibling?.querySelector(control));
    else if (event.key === 'k') focus(row.previousElementSibling?.querySelector(control));
    else if (event.key === 'x') row.querySelector('input')?.click();
    else if (event.key === 'm') focus(document.querySelector('.bulk-bar select'));
    else return;
    event.preventDefault();
  });
  document.querySelector('.shortcuts')?.removeAttribute('hidden');
}

function addUntickAll(button: HTMLButtonElement): void {
  button.addEventListener('click', () => {
    for (const box of button.form!.querySelectorAll<HTMLInputElement>(':checked')) box.checked = false;
  });
  button.hidden = false;
}

/** Only the figures are replaced, so the focus stays where it is. */
async function followJob(soFar: Element): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const html = await fetch(location.href).then(
      (response) => (response.status < 500 ? response.text() : undefined),
      () => undefined,
    );
    if (html === undefined) continue;
    const fresh = new DOMParser().parseFromString(html, 'text/html').querySelector('.job .so-far');
    if (!fresh) break;
    soFar.replaceChildren(...fresh.childNodes);
  }
  location.reload();
}

function savedNotes(): string[] {
  return Array.from(document.querySelectorAll('.timeline .note'), (note) => note.textContent);
}

/** After Back, a browser fills the box again. It is emptied only if the timeline has gained that note since it was sent. */
function clearSavedNote(note: HTMLTextAreaElement): void {
  note.form!.addEventListener('submit', () => history.replaceState({ notesBefore: savedNotes().length }, ''));
  addEventListener('pageshow', () => {
    const { notesBefore } = (history.state ?? {}) as { notesBefore?: number };
    if (notesBefore === undefined || !savedNotes().slice(notesBefore).includes(note.value.trim())) return;
    note.value = '';
    history.replaceState(null, '');
  });
}

/** Next, or any other link, would drop a note that has been typed. */
function guardNote(note: HTMLTextAreaElement): void {
  let isSending = false;
  note.form!.addEventListener('submit', () => (isSending = true));
  note.addEventListener('input', () => (isSending = false));
  addEventListener('beforeunload', (event) => {
    const last = savedNotes().at(-1);
    if (!isSending && note.value.trim() && note.value.trim() !== last) event.preventDefault();
  });
}

document.querySelectorAll<HTMLElement>('[data-rows]').forEach(addShortcuts);
document.querySelectorAll<HTMLButtonElement>('.columns .untick').forEach(addUntickAll);
document.querySelectorAll('.job .so-far').forEach((soFar) => void followJob(soFar));
document.querySelectorAll<HTMLTextAreaElement>('#triage textarea').forEach(guardNote);
document.querySelectorAll<HTMLTextAreaElement>('#triage textarea').forEach(clearSavedNote);

export {};
