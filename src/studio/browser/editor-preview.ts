import { element } from '../../island/element.ts';

interface Checked {
  /** HTML from the Studio itself, in which the author's text is already escaped. */
  diagnostics: string;
  choices?: string;
  preview?: string;
}

const QUIET_MS = 350;
const UNREACHED =
  'The text could not be checked: the server did not answer, or you are signed out. It is still here.';

/** Keeps the diagnostics and the preview up with what is typed. */
export function followText(form: HTMLFormElement, source: HTMLTextAreaElement): void {
  const part = (id: string): HTMLElement => form.querySelector(`#${id}`)!;
  const frame = form.querySelector('iframe')!;
  const button = form.querySelector<HTMLElement>('button[value=preview]')!;
  const status = element('p', { className: 'unseen', role: 'status' });
  form.append(status);
  button.hidden = true;
  let timer: ReturnType<typeof setTimeout>;
  let request: AbortController | undefined;

  function show({ diagnostics, choices, preview }: Checked): void {
    part('diagnostics').innerHTML = diagnostics;
    const verdict = form.querySelector('.verdict')!.textContent;
    if (status.textContent !== verdict) status.textContent = verdict;
    // The last good preview stays while the text has errors.
    part('preview-waits').hidden = !!preview;
    if (!preview || !choices) return;
    const focused = document.activeElement?.closest('#choices select')?.id;
    part('choices').innerHTML = choices;
    if (focused) document.getElementById(focused)?.focus();
    paint(frame, preview);
  }

  async function check(): Promise<void> {
    clearTimeout(timer);
    request?.abort();
    request = new AbortController();
    const { signal } = request;
    const body = new URLSearchParams([...new FormData(form)] as string[][]);
    try {
      const response = await fetch(form.dataset.check!, { method: 'POST', body, signal });
      if (response.status === 413)
        part('diagnostics').textContent = 'The text is too large to be a definition.';
      else show((await response.json()) as Checked);
    } catch {
      if (signal.aborted) return;
      part('diagnostics').textContent = UNREACHED;
      status.textContent = UNREACHED;
    }
  }

  source.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(() => void check(), QUIET_MS);
  });
  part('choices').addEventListener('change', () => {
    frame.contentWindow?.scrollTo(0, 0);
    void check();
  });
}

/** Setting `srcdoc` again would flash, lose the scroll position and add to the tab's history. */
function paint(frame: HTMLIFrameElement, html: string): void {
  const shown = frame.contentDocument;
  if (!shown?.querySelector('main')) {
    frame.srcdoc = html;
    return;
  }
  const { documentElement, body } = new DOMParser().parseFromString(html, 'text/html');
  Object.assign(shown.documentElement, { lang: documentElement.lang, dir: documentElement.dir });
  shown.body.replaceChildren(...body.children);
}
