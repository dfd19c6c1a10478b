import type { FieldChange, Proposal } from '../../mcp/contracts/proposal.ts';

/** Long enough that a click or key meant for the page, or for the last dialog, cannot confirm this one. */
const SETTLE_MS = 400;

/** Strings become text nodes, so nothing in a proposal can be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function facts(rows: [string, ...(Node | string)[]][]): HTMLElement {
  const pairs = rows.flatMap(([name, ...value]) => [element('dt', {}, name), element('dd', {}, ...value)]);
  return element('dl', {}, ...pairs);
}

function fieldItem({ key, change, settings }: FieldChange): HTMLElement {
  const rows = settings.map(({ name, value, before }): [string, ...(Node | string)[]] =>
    before === undefined
      ? [name, value]
      : [
          name,
          element('del', {}, `Was: ${before || 'not set'}`),
          element('ins', {}, `Now: ${value || 'not set'}`),
        ],
  );
  const heading = element(
    'h4',
    {},
    element('code', {}, key),
    ' ',
    element('span', { class: 'badge' }, change),
  );
  return element('li', { 'data-change': change }, heading, facts(rows));
}

function fieldList(fields: FieldChange[]): HTMLElement[] {
  const counts = ['added', 'changed', 'moved', 'removed', 'unchanged'].flatMap((kind) => {
    const count = fields.filter(({ change }) => change === kind).length;
    return count > 0 ? `${count} ${kind}` : [];
  });
  return [element('h3', {}, `Fields: ${counts.join(', ')}`), element('ul', {}, ...fields.map(fieldItem))];
}

/** True only after Confirm. Decline, Escape and the signal all give false. */
export function askPerson(proposal: Proposal, signal?: AbortSignal): Promise<boolean> {
  const decline = element('button', { type: 'button', autofocus: '' }, 'Decline');
  const confirm = element('button', { type: 'button', class: 'primary', disabled: '' }, 'Confirm');
  const lead = `An agent asks to do this in your name. ${proposal.consequence ?? ''}`;
  const dialog = element(
    'dialog',
    { class: 'proposal', 'aria-labelledby': 'proposal-title', 'aria-describedby': 'proposal-lead' },
    element('h2', { id: 'proposal-title' }, proposal.title),
    element('p', { id: 'proposal-lead', class: 'muted' }, lead),
    element(
      'section',
      { tabindex: '0', 'aria-label': 'What the agent asked for' },
      facts(proposal.facts),
      ...(proposal.fields ? fieldList(proposal.fields) : []),
    ),
    element('div', { class: 'row' }, decline, confirm),
  );

  return new Promise((resolve) => {
    const dismiss = (): void => dialog.close();
    signal?.addEventListener('abort', dismiss);
    decline.addEventListener('click', dismiss);
    confirm.addEventListener('click', () => dialog.close('confirm'));
    dialog.addEventListener('close', () => {
      signal?.removeEventListener('abort', dismiss);
      dialog.remove();
      resolve(dialog.returnValue === 'confirm');
    });
    document.body.append(dialog);
    dialog.showModal();
    setTimeout(() => (confirm.disabled = false), SETTLE_MS);
  });
}
