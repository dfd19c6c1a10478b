import { canonicalLocale } from '../../syntax/readers/locales.ts';
import { isRecord } from '../../engine/input.ts';
import { behaviour, content, type YamlMap } from '../imported.ts';
import { htmlToMarkdown, htmlToText } from '../html.ts';
import type { Namespace } from './namespace.ts';
import { isGroup } from '../ask-type.ts';

/** Where SurveyJS names a language by something other than its BCP 47 tag. */
const TAGS = new Map(Object.entries({ gr: 'el', ua: 'uk', rs: 'sr', mm: 'my', tel: 'te' }));
const MARKUP = /<\/?[a-z][^<>]*>|&#?\w+;/i;
/** Elements that carry more than words, so that their loss is reported. */
const LOST_IN_MARKDOWN = /<(script|style|iframe|video|audio|form|input|button|select|table|svg)\b/gi;
const LOST_IN_PLAIN_TEXT = /<(a|img|script|iframe|video|audio)\b/gi;
const MARKDOWN_KEYS = ['description', 'hint', 'text'];

export function localeOf(tag: string): string | undefined {
  return canonicalLocale(TAGS.get(tag) ?? tag);
}

/** In a text, both count from 1. */
const POSITION = /^(visible)?(panel|row)index$/i;
const NAME_IN_BRACES = /{([^{}]+)}/g;

/** A pipe takes no function, so each entry works out its number in a field of its own. */
function positionIn(repeat: YamlMap, { keys, survey }: Namespace): string {
  const fields = repeat.fields as YamlMap[];
  if (fields[0]?.value !== 'index() + 1') {
    const field = { key: keys.take('position'), type: 'calculated', value: 'index() + 1', display: 'hidden' };
    survey.ledger.added.questions.add(field);
    survey.ledger.lose(
      field,
      behaviour('a text that shows the number of its entry needs a new calculated field'),
      survey.ledger.placeOf(repeat),
    );
    fields.unshift(field);
  }
  return fields[0]!.key as string;
}

function pipeOf(name: string, scope: Namespace): string | undefined {
  if (scope.repeat && POSITION.exec(name)?.[2]?.toLowerCase() === scope.prefix)
    return positionIn(scope.repeat, scope);
  const [variable] = scope.resolve(name);
  if (!variable || isGroup(variable.field)) return undefined;
  return variable.formula
    ? (variable.field.key as string)
    : variable.operand().code.replace(/\['(.*)'\]$/, '.$1');
}

function convert(text: string, subject: YamlMap, key: string, scope: Namespace): string {
  scope.survey.limits.spend('characters of text and conditions', text.length);
  const piped = text.replace(NAME_IN_BRACES, (typed, name: string) => {
    const constant = scope.constants.get(name.trim().toLowerCase());
    if (constant !== undefined) return String(constant);
    const pipe = pipeOf(name.trim(), scope);
    if (pipe) return `{{ ${pipe} }}`;
    if (/^[\p{L}\p{N}_.[\]-]+$/u.test(name))
      scope.survey.ledger.lose(
        subject,
        content('a name in braces is that of no question, so it is plain text', typed),
      );
    return typed;
  });
  if (!MARKUP.test(piped)) return piped.trim();
  const isMarkdown = MARKDOWN_KEYS.includes(key);
  const lost = new Set(piped.match(isMarkdown ? LOST_IN_MARKDOWN : LOST_IN_PLAIN_TEXT));
  if (lost.size > 0)
    scope.survey.ledger.lose(
      subject,
      content('a text cannot hold some of its HTML', `${[...lost].join('>, ')}> in \`${key}\``),
    );
  return isMarkdown ? htmlToMarkdown(piped) : htmlToText(piped);
}

/** Sets a text with its translations and pipes. Where there is none, the key keeps its value. */
export function setText(subject: YamlMap, key: string, given: unknown, scope: Namespace): void {
  if (given === undefined) return;
  const { locales, ledger, later } = scope.survey;
  subject[key] ??= undefined;
  for (const text of JSON.stringify(given).match(/{[^{}"]+}/g) ?? [])
    scope.survey.readers.push({ at: subject, text, scope, isPipe: true });
  later.push(() => {
    const [main] = locales;
    const { default: fallback, ...translations } = isRecord(given) ? given : { default: given };
    const texts: Record<string, string> = {};
    for (const [tag, text] of [[main!, fallback], ...Object.entries(translations)] as const) {
      if (typeof text !== 'string' && typeof text !== 'number') continue;
      const locale = localeOf(tag);
      const converted = convert(String(text), subject, key, scope);
      if (!locale) ledger.lose(subject, content(`\`${tag}\` is not a language, so its text is left out`));
      else if (converted) texts[locale] = converted;
    }
    const tags = Object.keys(texts);
    for (const tag of tags) locales.add(tag);
    if (tags.length > 0) subject[key] = tags.some((tag) => tag !== main) ? texts : texts[main!];
  });
}

/** Changes a text in each of its languages. */
export function mapText(given: unknown, change: (text: string) => string): unknown {
  if (!isRecord(given)) return typeof given === 'string' ? change(given) : given;
  return Object.fromEntries(Object.entries(given).map(([tag, text]) => [tag, mapText(text, change)]));
}

/** Makes `setText` read a text as HTML even where it has no tag of its own. */
export function asHtml(given: unknown): unknown {
  return mapText(given, (text) => `<div>${text}</div>`);
}
