import { element } from '../../island/element.ts';
import type { FieldChange, Proposal } from '../../mcp/contracts/proposal.ts';
import { askPerson } from '../../tools/dialog.ts';

/** Long enough that a click or key meant for the page, or for the last dialog, cannot confirm this one. */
const SETTLE_MS = 400;

function facts(rows: [string, ...(Node | string)[]][]): HTMLElement {
  const pairs = rows.flatMap(([name, ...value]) => [element('dt', {}, name), element('dd', {}, ...value)]);
  return element('dl', {}, ...pairs);
}

function fieldItem({ key, change, settings }: FieldChange): HTMLElement {
  const rows = settings.map(({ name, value, before }): [string, ...(Node | string)[]] => {
    if (before === undefined) return [name, value];
    const was = element('del', {}, `Was: ${before || 'not set'}`);
    return [name, was, element('ins', {}, `Now: ${value || 'not set'}`)];
  });
  const badge = element('span', { className: 'badge' }, change);
  const item = element('li', {}, element('h4', {}, element('code', {}, key), ' ', badge), facts(rows));
  item.dataset.change = change;
  return item;
}

function fieldList(fields: FieldChange[]): HTMLElement[] {
  const counts = ['added', 'changed', 'moved', 'removed', 'unchanged'].flatMap((kind) => {
    const count = fields.filter(({ change }) => change === kind).length;
    return count > 0 ? `${count} ${kind}` : [];
  });
  return [element('h3', {}, `Fields: ${counts.join(', ')}`), element('ul', {}, ...fields.map(fieldItem))];
}

export function confirmProposal(proposal: Proposal, signal?: AbortSignal): Promise<boolean> {
  const decline = element('button', { type: 'button', autofocus: true }, 'Decline');
  const confirm = element('button', { type: 'button', className: 'primary', disabled: true }, 'Confirm');
  const lead = `An agent asks to do this in your name. ${proposal.consequence ?? ''}`;
  const dialog = element(
    'dialog',
    { className: 'proposal' },
    element('h2', { id: 'proposal-title' }, proposal.title),
    element('p', { id: 'proposal-lead', className: 'muted' }, lead),
    element(
      'section',
      { tabIndex: 0, ariaLabel: 'What the agent asked for' },
      facts(proposal.facts),
      ...(proposal.fields ? fieldList(proposal.fields) : []),
    ),
    element('div', { className: 'row' }, decline, confirm),
  );
  dialog.setAttribute('aria-labelledby', 'proposal-title');
  dialog.setAttribute('aria-describedby', 'proposal-lead');
  setTimeout(() => confirm.removeAttribute('disabled'), SETTLE_MS);
  return askPerson(document.body, { dialog, confirm, decline }, signal);
}
