import type { Ending, Text } from '../engine/form.ts';
import { PIPE } from '../engine/pipe.ts';
import { rule } from '../syntax/expression/rule.ts';
import { readKeys, schemaOf, settingsOf, type Shape } from '../syntax/readers/keys.ts';
import { isBlankNode } from '../syntax/node.ts';
import { listOf, scalar, type ValueReader } from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';
import { byLocale, markdown, words } from '../syntax/readers/author-text.ts';
import type { Report } from '../syntax/report.ts';

const MAX_ENDINGS = 200;

/** Up to the first slash of the path. Browsers read `//` and `/\` as the start of a host. */
const FIXED_START = /^(https?:\/\/[^/?#]+\/|\/(?!\/))/i;

const address: ValueReader<string> = scalar({ type: 'string' }, (typed, refuse) => {
  const firstPipe = typed.search(PIPE);
  if (firstPipe >= 0 && !FIXED_START.test(typed.slice(0, firstPipe))) {
    const fix = 'put pipes after the host and its slash, such as `https://example.com/?id={{ id }}`';
    return refuse('an answer could change the site that this redirect leads to', fix);
  }
  const filled = typed.replace(PIPE, 'x');
  if (/[\s\p{Cc}\\]/u.test(filled)) {
    const fix = 'remove it, or write a space as `%20`';
    return refuse('a redirect cannot hold a space, a line break or a backslash', fix);
  }
  if (/^(https?:\/)?\/(?!\/)/i.test(filled) && URL.canParse(filled, 'https://example.com')) return typed;
  const fix = 'start it with `https://`, or with one `/` for a page of this site';
  return refuse(`${code(typed)} is not an address to redirect to`, fix);
});

export const endingShape: Shape<Ending<Text>> = {
  noun: 'ending',
  keys: {
    when: { value: rule, description: 'The condition for this ending.', label: 'Use when', hint: '' },
    text: {
      value: markdown,
      description: 'What the visitor reads, in Markdown.',
      label: 'Message',
      hint: '',
    },
    redirect: {
      value: byLocale(address, { mayStayPlain: true }),
      description: 'Where the visitor is sent.',
      label: 'Send people to',
      hint: 'A web address, or a page of this site such as /welcome.',
    },
  },
  synonyms: { if: 'when', message: 'text', url: 'redirect' },
};

const ending: ValueReader<Ending<Text>> = {
  schema: { anyOf: [words.schema, schemaOf(endingShape.keys)] },
  control: { kind: 'keys', settings: settingsOf(endingShape.keys) },
  read(node, report, name) {
    if (isBlankNode(node)) return report.error(node, 'this ending is empty', 'add `text` or `redirect`');
    if (node.kind !== 'map' || !Object.keys(endingShape.keys).some((key) => node.entries.has(key))) {
      const text = words.read(node, report, name);
      if (text === null) return null;
      const plain = { text };
      report.remember(plain, node);
      return plain;
    }
    const result = readKeys(node, endingShape, report);
    const [text, redirect] = [report.wrote(result, 'text'), report.wrote(result, 'redirect')];
    if (text && redirect) report.error(node, 'this ending has both `text` and `redirect`', 'keep one');
    if (!text && !redirect) report.error(node, 'this ending is empty', 'add `text` or `redirect`');
    return result;
  },
};

/** The first match wins, so nothing can follow an item that always matches. */
export function refuseAfterLast(items: object[], noun: string, report: Report): void {
  const always = items.findIndex((each) => !report.wrote(each, 'when'));
  for (const unreached of always < 0 ? [] : items.slice(always + 1)) {
    const message = `this ${noun} is never used, because an earlier one has no \`when\``;
    report.error(report.placeOf(unreached), message, `put the ${noun} without \`when\` last`);
    report.settle(report.placeOf(unreached, 'when'));
  }
}

const list = listOf(ending, 'ending', { max: MAX_ENDINGS });

export const thanks: ValueReader<Ending<Text>[]> = {
  schema: { anyOf: [ending.schema, list.schema] },
  control: { kind: 'endings', noun: 'ending', settings: settingsOf(endingShape.keys), max: MAX_ENDINGS },
  read(node, report, name) {
    if (node.kind !== 'list') return [ending.read(node, report, name)].filter((each) => each !== null);
    const endings = list.read(node, report, name) ?? [];
    refuseAfterLast(endings, 'ending', report);
    return endings;
  },
};
