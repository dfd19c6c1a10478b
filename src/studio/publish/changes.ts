/** Shows what differs between two versions: in words, and line by line. */
import { structuredPatch } from 'diff';
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { describeFormat } from '../../definition/format.ts';
import { plainText } from '../../editing/text.ts';
import type { Definition } from '../../engine/form.ts';
import { differences, type Detail, type Difference } from '../../publishing/differences.ts';
import type { Visit } from '../route.ts';
import { badge, count, withCode } from '../widgets.ts';

export interface Side {
  definition?: Definition;
  text?: string;
}

const MOST_PARTS = 300;
const MOST_DETAILS = 40;
const MOST_LINES = 2000;
const DIFF_MS = 300;

function firstOf<Item>(items: Item[], most: number, show: (item: Item) => Element): Element[] {
  const rest = items.length > most ? [h('li.muted', `and ${count(items.length - most)} more`)] : [];
  return [...items.slice(0, most).map(show), ...rest];
}

function detailItem({ name, before, after }: Detail): Element {
  return h(
    'li',
    h('span.muted', name),
    before ? h('del', { dir: 'auto' }, h('span.unseen', 'was '), before) : null,
    after ? h('ins', { dir: 'auto' }, h('span.unseen', 'is now '), after) : null,
  );
}

function differenceItem({ change, kind, title, details }: Difference): Element {
  return h(
    'li',
    h('p', badge(change), ' ', h('strong', { dir: 'auto' }, title), ' ', h('span.muted', kind)),
    details.length > 0 ? h('ul', firstOf(details, MOST_DETAILS, detailItem)) : null,
  );
}

function lineChanges(before: string, after: string): Child {
  const patch = structuredPatch('', '', plainText(before), plainText(after), '', '', {
    context: 2,
    timeout: DIFF_MS,
  });
  if (patch?.hunks.length === 0) return null;
  const lines = patch?.hunks.flatMap((hunk) => [
    `Line ${hunk.newStart}`,
    ...hunk.lines.filter((line) => line[0] !== '\\'),
  ]);
  const tags: Record<string, string> = { '+': 'ins', '-': 'del', ' ': 'span', L: 'b' };
  const content =
    lines && lines.length <= MOST_LINES
      ? h(
          'pre.line-changes',
          { dir: 'ltr' },
          lines.map((line) => h(tags[line[0]!]!, `${line}\n`)),
        )
      : h('p', 'Too many lines differ to show them here.');
  return h('details', h('summary', 'The changes to the text, line by line'), content);
}

export function changesBetween(
  { services }: Visit,
  before: Side,
  after: Side & { definition: Definition },
): Child[] {
  const found = differences(before.definition, after.definition, describeFormat(services.catalogue.types));
  return [
    found.length > 0
      ? h('ul.changes', firstOf(found, MOST_PARTS, differenceItem))
      : h('p', 'Nothing that a visitor sees is different.'),
    before.text !== undefined && after.text !== undefined ? lineChanges(before.text, after.text) : null,
  ];
}

export function sentenceList(sentences: string[]): Element {
  return h(
    'ul.sentences',
    firstOf(sentences, MOST_DETAILS, (each) => h('li', withCode(each))),
  );
}

/** Where a version that goes live from here cannot reach. */
export function reachNote({ services }: Visit): Child {
  if (services.site.contentFolder) return null;
  const words =
    'A copy of the form on a static host, or a `<Survey>` on one of the site’s prerendered pages, ' +
    'changes only at the site’s next build. Ask whoever deploys the site if you have one.';
  return h(
    'details.muted.reach',
    h('summary', 'The form’s link shows a change within seconds. Some copies take longer.'),
    h('p', withCode(words)),
  );
}
