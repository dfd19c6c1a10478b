import { isRecord } from '../../../src/engine/input.ts';
import type { JsonSchema } from '../../../src/engine/keywords.ts';
import { element } from '../../../src/island/element.ts';
import type { Tool } from './host.ts';

export interface Card {
  root: HTMLElement;
  /** Follows a new registration of the tool, keeping what was typed and what came back. */
  update(tool: Tool): void;
}

const EMPTY: Record<string, unknown> = { array: [], object: {}, number: 0, integer: 0, boolean: false };

const pretty = (value: unknown): string => JSON.stringify(value ?? null, null, 2);

/** The required arguments, to be filled in. */
function starter({ required = [], properties = {} }: JsonSchema = {}): string {
  const entries = required.map((key) => {
    const { type, enum: values } = properties[key] ?? {};
    return [key, values?.[0] ?? EMPTY[String(type)] ?? ''];
  });
  return pretty(Object.fromEntries(entries));
}

function parseInput(text: string): Record<string, unknown> {
  const input: unknown = JSON.parse(text.trim() || '{}');
  if (!isRecord(input)) throw new Error('expected names and values in braces');
  return input;
}

export function createCard(first: Tool): Card {
  let tool = first;
  let started = '';
  let running: AbortController | undefined;

  const hints = element('span', { className: 'hints' });
  const description = element('p', {});
  const schema = element('pre', { tabIndex: 0 });
  const input = element('textarea', { rows: 4, spellcheck: false });
  const call = element('button', { className: 'call' }, 'Call');
  const cancel = element('button', { hidden: true, onclick: () => running?.abort() }, 'Cancel');
  const status = element('span', { role: 'status' });
  const result = element('pre', { className: 'result', tabIndex: 0 });

  async function execute(args: Record<string, unknown>): Promise<void> {
    const { signal } = (running = new AbortController());
    // Like a browser, it stops waiting at once: a tool may ignore its signal.
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    cancel.hidden = false;
    status.textContent = 'Running…';
    const output: unknown = await Promise.race([tool.execute(args, { signal }), cancelled]);
    const failed = isRecord(output) && output.success === false;
    status.textContent = signal.aborted ? 'Cancelled' : failed ? 'Failed' : 'Succeeded';
    if (!signal.aborted) result.textContent = pretty(output);
  }

  call.onclick = async () => {
    if (running) return;
    result.textContent = '';
    let stage = 'The input is not a JSON object';
    try {
      const args = parseInput(input.value);
      stage = 'The call failed';
      await execute(args);
    } catch (error) {
      status.textContent = `${stage}: ${(error as Error).message}`;
    }
    running = undefined;
    if (cancel.matches(':focus')) call.focus();
    cancel.hidden = true;
    status.scrollIntoView({ block: 'center' });
  };

  function update(next: Tool): void {
    tool = next;
    const names = Object.entries(tool.annotations ?? {}).flatMap(([name, isSet]) => (isSet ? name : []));
    hints.replaceChildren(...names.map((name) => element('small', {}, name)));
    description.textContent = tool.description;
    schema.textContent = pretty(tool.inputSchema);
    if (input.value === started) input.value = started = starter(tool.inputSchema);
  }
  update(first);

  const root = element(
    'details',
    { className: 'tool' },
    element('summary', {}, element('code', {}, tool.name), hints),
    description,
    element('details', {}, element('summary', {}, 'Input schema'), schema),
    element('label', {}, 'Input, as JSON', input),
    element('div', { className: 'actions' }, call, cancel, status),
    result,
  );
  return { root, update };
}
