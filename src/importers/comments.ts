/** A loss as a comment of the YAML, and back. A draft's comments are the Studio's report. */
import { Lexer } from 'yaml';
import type { Effect } from './imported.ts';
import { asSentence, FEW_PLACES, groupByCause, inReportOrder, type Finding, type Group } from './report.ts';

const SEPARATOR = ' | ';
const COMMENT = /^# (Behaviour|Content|Cosmetic)(?:, (\d+) times)?: (.+? \| .+)/;
/** Older drafts have `place: message`. A place may end with a name in brackets, which may hold a colon itself. */
const PLAIN_COMMENT = /^# (?!yaml-language-server:)([^(:]*\(.{0,200}?\)|[^:]+): (.+)/;

export function commentOn({ effect, cause, place, detail }: Finding): string {
  return ` ${asSentence(effect)}: ${[cause, place, detail].filter(Boolean).join(SEPARATOR)}`;
}

/** What changes behaviour is always told above its field. Anything else that is frequent is told once. */
export function isToldOnce({ effect, total }: Group): boolean {
  return effect !== 'behaviour' && total > FEW_PLACES;
}

export function commentOnAll({ effect, cause, total, findings }: Group): string {
  const places = findings.slice(0, FEW_PLACES).map(({ place }) => place);
  return ` ${asSentence(effect)}, ${total} times: ${[cause, ...places].join(SEPARATOR)}`;
}

/** The place in the source that a comment on one loss names. */
export function placeIn(comment: string): string | undefined {
  const [, , times, parts] = COMMENT.exec(comment) ?? [];
  return times ? undefined : parts?.split(SEPARATOR)[1];
}

/** The report that the comments of a text hold. */
export function groupsIn(text: string): Group[] {
  const findings: Finding[] = [];
  const toldOnce: Group[] = [];
  const plain: Finding[] = [];
  for (const token of new Lexer().lex(text)) {
    const [, name, times, parts] = COMMENT.exec(token) ?? [];
    if (!name) {
      const [, place, cause] = PLAIN_COMMENT.exec(token) ?? [];
      if (place && cause) plain.push({ effect: 'behaviour', cause, place });
      continue;
    }
    const effect = name.toLowerCase() as Effect;
    const [cause, place, ...rest] = parts!.split(SEPARATOR) as [string, string, ...string[]];
    if (times) {
      const few = [place, ...rest].map((each) => ({ effect, cause, place: each }));
      toldOnce.push({ effect, cause, total: Number(times), findings: few });
    } else findings.push({ effect, cause, place, detail: rest.join(SEPARATOR) || undefined });
  }
  const groups = inReportOrder([...groupByCause(findings), ...toldOnce]);
  return groups.length > 0 ? groups : groupByCause(plain);
}
