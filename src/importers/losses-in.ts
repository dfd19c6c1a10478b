import { Lexer } from 'yaml';
import type { Loss } from './imported.ts';

/** A place may end with a name in brackets, which may hold a colon itself. */
const COMMENT = /^# (?!yaml-language-server:)([^(:]*\(.{0,200}?\)|[^:]+): (.+)/;

/** The losses that `printForm` wrote as comments. */
export function lossesIn(text: string): Omit<Loss, 'subject'>[] {
  const losses: Omit<Loss, 'subject'>[] = [];
  for (const token of new Lexer().lex(text)) {
    const [, place, message] = COMMENT.exec(token) ?? [];
    if (place && message) losses.push({ place, message });
  }
  return losses;
}
