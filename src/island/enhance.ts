import { hasContent } from '../engine/input.ts';
import { judge } from '../engine/judge.ts';
import { checkKeywords } from '../engine/keywords.ts';
import { linkInput } from '../engine/opening.ts';
import { parseIntent } from '../engine/paths.ts';
import type { Engine } from '../engine/verdict.ts';
import {
  clickedButton,
  controlsOf,
  find,
  focusInside,
  leavesPage,
  readControls,
  setControl,
} from './controls.ts';
import { fill, fillVisible } from './fill.ts';
import type { Boxes, Feature, FormElement, LiveForm, PageData } from './live-form.ts';
import { loadTools, type ImportTools } from './load-tools.ts';
import { showProblems } from './problems.ts';
import { undoRefill, watchVisits } from './revisit.ts';
import { newKey, submitter } from './submit.ts';

type EngineParts = Omit<Engine, 'check'>;

function createLiveForm(root: HTMLElement, parts: EngineParts, signal: AbortSignal): LiveForm {
  const data = JSON.parse(find(root, ':scope>script').textContent) as PageData;
  const engine = { ...parts, check: checkKeywords };
  const live = {
    root,
    data,
    engine,
    signal,
    key: newKey(),
    intents: {},
    on: (type, listener) => root.addEventListener(type, listener, { signal }),
    onWindow: (type, listener) => addEventListener(type, listener, { signal }),
    emit: (type, detail) => void root.dispatchEvent(new CustomEvent(type, { detail, bubbles: true })),
    judge: (input) => judge(engine, data, input),
    update() {
      live.verdict = live.judge(readControls(root));
      live.emit('askwell:update');
    },
    edited: (_control) => live.update(),
    onUpdate: (listener) =>
      live.on('askwell:update', (event) => listener((event as CustomEvent<Boxes>).detail)),
    fill: (input, numbers) => fill(live, input, numbers),
    restore: (input, numbers) => fill(live, input, numbers),
    reset() {
      live.sent = undefined;
      live.channel = undefined;
      live.key = newKey();
      fillVisible(live, data.opening);
      showProblems(live, []);
      find(root, '.aw-thanks').hidden = true;
      find(root, 'form').hidden = false;
      live.emit('askwell:restart');
    },
  } as LiveForm;
  live.submit = submitter(live);
  live.intents.next = () => void live.submit();
  live.update();
  return live;
}

/** A press can move the page's content, so the second click of a double click would land on something else. */
function ignoreDoubleClicks({ root, signal }: LiveForm): void {
  let startedOnButton = false;
  const check = (event: MouseEvent): void => {
    if (event.detail < 2) startedOnButton = !!clickedButton(event);
    else if (startedOnButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  root.addEventListener('click', check, { signal, capture: true });
}

function listen(live: LiveForm): void {
  const { root, intents } = live;
  intents.clear = (_, button) => {
    for (const control of controlsOf(button.parentElement!)) setControl(control, []);
    focusInside(button.parentElement!);
    live.update();
  };
  intents.restart = () => {
    live.reset();
    focusInside(find(root, '.aw-field'));
  };

  live.on('input', (event) => live.edited(event.target as Element));
  live.on('submit', (event) => {
    if (leavesPage(event)) return;
    // An agent can call the declarative tool before the tools' script has loaded. The page that answers is its result.
    if ((event as { agentInvoked?: boolean }).agentInvoked && !live.sent) return;
    event.preventDefault();
    if (!live.sent) intents.next!('', root);
  });
  live.on('click', (event) => {
    const button = clickedButton(event);
    const [verb, argument] = parseIntent(button?.value ?? '');
    if (!intents[verb]) return;
    event.preventDefault();
    intents[verb](argument, button!);
  });
  ignoreDoubleClicks(live);
  watchVisits(live);
}

function enhance(root: HTMLElement, parts: EngineParts, features: Feature[], signal: AbortSignal): LiveForm {
  const live = createLiveForm(root, parts, signal);
  const { data, engine } = live;
  // A reload should then ask for the form, not post it again.
  if (data.address) history.replaceState(history.state, '', data.address);
  undoRefill(live);
  const link = linkInput(engine, data, location.search);
  if (!data.hasLink) {
    // What was typed while the script loaded stays.
    const { input } = live.verdict;
    const untouched = Object.entries(link).filter(
      ([key]) => Object.hasOwn(data.opening, key) || !hasContent(input[key]),
    );
    if (untouched.length > 0) live.fill({ ...input, ...Object.fromEntries(untouched) });
  }
  data.opening = { ...data.opening, ...link };
  for (const feature of features) {
    try {
      feature(live);
    } catch (error) {
      // One failing enhancement, such as drafts where storage is forbidden, does not stop the rest.
      console.warn(error);
    }
  }
  listen(live);
  live.update();

  (root as FormElement).askwell = live;
  return live;
}

/** As a custom element, a form starts and stops by itself under any client-side router. */
export function defineForm(
  tag: string,
  parts: EngineParts,
  features: Feature[],
  importTools: ImportTools,
): void {
  customElements.define(
    tag,
    class extends HTMLElement {
      declare stop: AbortController;

      connectedCallback(): void {
        this.stop = new AbortController();
        loadTools(enhance(this, parts, features, this.stop.signal), importTools);
      }

      disconnectedCallback(): void {
        this.stop.abort();
      }
    },
  );
}
