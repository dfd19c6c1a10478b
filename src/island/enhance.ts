import type { AnswerTypes } from '../engine/answer-type.ts';
import { checkKeywords } from '../engine/keywords.ts';
import { controlsOf, find, findAll, readControls, setControl } from './controls.ts';
import type { LiveForm, PageData } from './live-form.ts';
import { submitter } from './submit.ts';

function enhance(root: HTMLElement, types: AnswerTypes, signal: AbortSignal): void {
  const data = JSON.parse(find(root, ':scope>script').textContent) as PageData;
  const live = {
    root,
    data,
    signal,
    engine: { types, check: checkKeywords },
    read: () => readControls(root),
    write(name, values) {
      for (const control of controlsOf(root)) if (control.name === name) setControl(control, values);
    },
  } as LiveForm;
  live.submit = submitter(live);

  function clear(parent: ParentNode): void {
    for (const control of controlsOf(parent)) setControl(control, []);
  }

  root.addEventListener(
    'submit',
    (event) => {
      event.preventDefault();
      if (!live.sent) void live.submit();
    },
    { signal },
  );
  root.addEventListener(
    'click',
    (event) => {
      const button = findAll<HTMLButtonElement>(root, 'button').find((each) =>
        each.contains(event.target as Node),
      );
      if (button?.value === 'clear') {
        clear(button.parentElement!);
        controlsOf(button.parentElement!)[0]?.focus();
      } else if (button?.value === 'restart') {
        live.sent = undefined;
        clear(root);
        find(root, '.aw-thanks').hidden = true;
        find(root, 'form').hidden = false;
        controlsOf(root)[0]?.focus();
      }
    },
    { signal },
  );
  // Browsers refill controls on Back and on reload, which would show the next person these answers.
  addEventListener('pagehide', () => live.sent && clear(root), { signal });

  if (data.tools && (document.modelContext ?? (navigator as { modelContext?: unknown }).modelContext)) {
    void import(data.tools).then((tools: { offerTools(live: LiveForm): void }) => tools.offerTools(live));
  }
}

/** As a custom element, a form starts and stops by itself under any client-side router. */
export function defineForm(tag: string, types: AnswerTypes): void {
  customElements.define(
    tag,
    class extends HTMLElement {
      declare stop: AbortController;

      connectedCallback(): void {
        this.stop = new AbortController();
        enhance(this, types, this.stop.signal);
      }

      disconnectedCallback(): void {
        this.stop.abort();
      }
    },
  );
}
