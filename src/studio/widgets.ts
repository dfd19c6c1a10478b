import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';

export function hiddenInputs(values: Record<string, string | number | undefined>): Element[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : h('input', { type: 'hidden', name, value: String(value) }),
  );
}

/** A form of one button. `kind` is `primary`, `danger` or neither. */
export function postButton(
  action: string,
  label: Child,
  values: Parameters<typeof hiddenInputs>[0] = {},
  kind?: string,
): Element {
  return h(
    'form.inline',
    { method: 'post', action },
    hiddenInputs(values),
    h('button', { type: 'submit', className: kind ? [kind] : undefined }, label),
  );
}

interface Labelling {
  name: string;
  label: string;
  /** Where a page has two controls of one name. */
  id?: string;
  hint?: string;
  error?: string;
}

function framed(
  { name, label, id = name, hint, error }: Labelling,
  tag: string,
  properties: Properties,
  ...children: Child[]
): Element {
  const described = [hint && `${id}-hint`, error && `${id}-error`].filter((each): each is string => !!each);
  const control = {
    name,
    id,
    ariaDescribedBy: described.length ? described : undefined,
    ariaInvalid: error && 'true',
    ...properties,
  };
  return h(
    'div.field',
    h('label', { htmlFor: id }, label),
    hint ? h('p.muted', { id: `${id}-hint` }, hint) : null,
    error ? h('p.error', { id: `${id}-error` }, error) : null,
    h(tag, control, ...children),
  );
}

export function inputField(labelling: Labelling, properties: Properties = {}): Element {
  return framed(labelling, 'input', { type: 'text', ...properties });
}

export function textField(labelling: Labelling, value = '', properties: Properties = {}): Element {
  // The HTML parser drops a line end that comes first in a textarea.
  return framed(labelling, 'textarea', properties, /^[\r\n]/.test(value) ? `\n${value}` : value);
}

export function selectField(
  labelling: Labelling,
  options: [value: string, label: string][],
  chosen = '',
): Element {
  return framed(
    labelling,
    'select',
    {},
    options.map(([value, label]) => h('option', { value, selected: value === chosen }, label)),
  );
}

/** It takes the focus, so that a screen reader says it first. */
export function problem(...children: Child[]): Element {
  return h('div.notice.problem', { role: 'alert', tabIndex: -1, autoFocus: true }, ...children);
}

/** A wide table scrolls by itself, by keyboard too. A row's cells are `<td>` or `<th>` elements, or their content. */
export function table(name: string, headings: Child[], rows: Child[][]): Element {
  const isCell = (child: Child): boolean => /^t[dh]$/.test((child as Element | undefined)?.tagName ?? '');
  return h(
    'section.table',
    { ariaLabel: name, tabIndex: 0 },
    h(
      'table',
      h(
        'thead',
        h(
          'tr',
          headings.map((heading) =>
            isCell(heading) ? heading : h('th', { scope: 'col' }, heading),
          ) as Element[],
        ),
      ),
      h(
        'tbody',
        rows.map((cells) => h('tr', cells.map((cell) => (isCell(cell) ? cell : h('td', cell))) as Element[])),
      ),
    ),
  );
}

const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

/** In UTC; the Studio's script rewrites it in the reader's own zone. */
export function shownOnce(message: string, secret: string): Element {
  return h(
    'div.notice.done',
    { role: 'status', tabIndex: -1, autoFocus: true },
    h('p', message, ' ', h('strong', 'Copy it now: it is not shown again.')),
    h('p', h('code.shown-once', secret)),
  );
}

export function moment(iso: string): Element {
  return h('time', { dateTime: iso }, `${MOMENT.format(new Date(iso))} UTC`);
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function badge(text: string): Element {
  return h('span.badge', { dataKind: text }, text);
}
