/** The script of the preview's frame. It runs the form's real script, which knows nothing of previews. */
import type { Input } from '../../../../engine/input.ts';
import { parseIntent } from '../../../../engine/paths.ts';
import { readControls } from '../../../../island/controls.ts';
import { element } from '../../../../island/element.ts';
import type { FormElement, LiveForm } from '../../../../island/live-form.ts';
import type { Carried, EndingReply, FromFrame, ToFrame } from '../protocol.ts';
import { carriedFrom, carryInto } from './carry.ts';
import { reveal } from './reveal.ts';
import { installStandIns } from './stand-ins.ts';
import type { Answers } from '../../../../engine/submission.ts';

type Shown = Extract<ToFrame, { kind: 'show' }>['rendering'];

const PAUSE_MS = 200;

const main = document.querySelector('main')!;
const { nonce } = document.querySelector('script')!;
const theme = document.head.appendChild(element('style', { nonce }));

let shown: Shown | undefined;
let live: LiveForm | undefined;
let untouched: Input = {};
/** The conditions that the author has chosen to see. */
let assigned: Answers = {};
/** The builder answers submissions in their order. */
const waiting: ((reply: EndingReply) => void)[] = [];
/** By the number of each search of a list. */
const searches = new Map<number, (reply: object) => void>();
let searchCount = 0;

function tell(message: FromFrame): void {
  // The frame's own origin is opaque, but its address has the Studio's.
  parent.postMessage(message, new URL(location.href).origin);
}

const note = (text: string): void => tell({ kind: 'note', text });

async function define({ tag, bundle }: Shown): Promise<void> {
  if (customElements.get(tag)) return;
  document.head.append(element('script', { type: 'module', nonce, textContent: bundle.script }));
  await Promise.race([
    customElements.whenDefined(tag),
    new Promise((_, reject) =>
      addEventListener('error', ({ error }) => reject(error as Error), { once: true }),
    ),
  ]);
}

function showAssigned(): void {
  if (!live?.data.assigned || !shown?.conditions.length) return;
  live.data.assigned = { ...live.data.assigned, ...assigned };
  live.update();
}

async function show(rendering: Shown, keepsAnswers: boolean, earlier?: Carried): Promise<void> {
  await define(rendering);
  const carried = keepsAnswers && (live ? carriedFrom(live, untouched) : earlier);
  const top = keepsAnswers ? scrollY : 0;
  const { html, locale, dir, tag, bundle } = (shown = rendering);
  if (theme.textContent !== bundle.style) theme.textContent = bundle.style;
  Object.assign(document.documentElement, { lang: locale, dir });
  // Parsed apart first, so that the form's element is whole when its script starts.
  const template = element('template', { innerHTML: html });
  main.replaceChildren(template.content);
  live = main.querySelector<FormElement>(tag)!.askwell!;
  untouched = readControls(live.root);
  note('');
  showAssigned();
  if (carried) carryInto(live, carried);
  scrollTo(0, top);
}

async function obey(message: ToFrame): Promise<void> {
  if (message.kind === 'show') await show(message.rendering, true, message.carried);
  else if (message.kind === 'restart' && shown) await show(shown, false);
  else if (message.kind === 'assign') {
    assigned = message.assigned;
    showAssigned();
  } else if (message.kind === 'reveal' && live) {
    const words = reveal(live, shown!.pages, message.place, message.isNew);
    if (words || message.isNew) note(words);
  } else if (message.kind === 'options') {
    searches.get(message.id)?.(message.reply);
    searches.delete(message.id);
  } else if (message.kind === 'ending') waiting.shift()?.(message.reply);
}

installStandIns(
  (sending) => {
    tell({ kind: 'submit', sending });
    return new Promise((resolve) => waiting.push(resolve));
  },
  (query) => {
    tell({ kind: 'search', id: ++searchCount, query });
    return new Promise((resolve) => searches.set(searchCount, resolve));
  },
);

let queue = Promise.resolve();
addEventListener('message', ({ source, data }: MessageEvent<ToFrame>) => {
  if (source !== parent) return;
  queue = queue
    .then(() => obey(data))
    .catch((error: unknown) => note(`The form’s script failed. ${String(error)}`));
});

addEventListener(
  'submit',
  (event) => {
    const [verb, locale] = parseIntent(event.submitter?.getAttribute('value') ?? '');
    if (verb !== 'locale') return;
    event.preventDefault();
    event.stopPropagation();
    tell({ kind: 'locale', locale });
  },
  { capture: true },
);
addEventListener('click', (event) => {
  const address = (event.target as Element).closest('a')?.getAttribute('href');
  if (!address || event.defaultPrevented) return;
  event.preventDefault();
  note(`In the real form, this link leads to ${address}`);
});
addEventListener('askwell:leave', (event) => {
  event.preventDefault();
  note(`The real form would now send the visitor to ${(event as CustomEvent<string>).detail}`);
});
addEventListener('askwell:restart', () => note(''));

let timer: number | undefined;
function tellProgress(): void {
  if (live) tell({ kind: 'progress', carried: carriedFrom(live, untouched) });
}
addEventListener('blur', tellProgress);
for (const type of ['askwell:update', 'askwell:step', 'askwell:sent']) {
  addEventListener(type, () => {
    clearTimeout(timer);
    timer = window.setTimeout(tellProgress, PAUSE_MS);
  });
}
tell({ kind: 'ready' });
