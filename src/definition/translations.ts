/** Holds every text of a form against its locales. */
import { PIPE } from '../engine/pipe.ts';
import { canonicalLocale } from '../syntax/readers/locales.ts';
import type { Report } from '../syntax/report.ts';
import { isBlankNode, type MapNode } from '../syntax/node.ts';
import { code, count, either } from '../syntax/phrases.ts';

export function checkTranslations(locales: string[], report: Report): void {
  for (const [node, { name, mayBePartial }] of report.texts) {
    if (node.kind !== 'map') continue;
    const given = new Set<string>();
    for (const [tag, { key, value }] of node.entries) {
      const locale = canonicalLocale(tag) ?? tag;
      if (!isBlankNode(value)) given.add(locale);
      if (locales.includes(locale)) continue;
      const fix = `use ${either(locales)}, or add it to \`locales\``;
      report.error(key, `${code(tag)} is not one of the form's locales`, fix);
    }
    const missing = locales.filter((locale) => !given.has(locale));
    const fallback = locales.find((locale) => given.has(locale));
    if (mayBePartial || missing.length === 0 || !fallback) continue;
    const fix = `add it, or visitors get the one in ${code(fallback)}`;
    report.warn(node, `${name} has no translation in ${either(missing)}`, fix);
  }
  if (locales.length > 1) warnOfPlainText(locales, report);
}

/** One warning, because a form that has just gained a locale would get hundreds. */
function warnOfPlainText(locales: string[], report: Report): void {
  const plain = [...report.texts.keys()].filter(
    (node) => node.kind === 'text' && /\p{L}/u.test(node.text.replace(PIPE, '')),
  );
  const [first] = plain.sort((a, b) => a.offset - b.offset);
  if (!first) return;
  const subject = plain.length > 1 ? `this text and ${count(plain.length - 1)} more have` : 'this text has';
  const example = code(`{ ${locales.map((locale) => `${locale}: …`).join(', ')} }`);
  report.warn(first, `${subject} no translation`, `give text by locale, such as ${example}`);
}

/** For a form with no `locales`, which is in English. */
export function adviseOnLocales(report: Report): void {
  const tagsOf = (node: MapNode): string[] =>
    [...node.entries.keys()].flatMap((tag) => canonicalLocale(tag) ?? []);
  const maps = [...report.texts.keys()].filter((node) => node.kind === 'map');
  const first = maps.find((node) => tagsOf(node).some((tag) => tag !== 'en'));
  if (!first) {
    checkTranslations(['en'], report);
    return;
  }
  const line = `locales: [${[...new Set(maps.flatMap(tagsOf))].join(', ')}]`;
  const fix = `add ${code(line)} at the top, with the default first`;
  report.error(first, 'this text is given by locale, but the form has no `locales`', fix);
}
