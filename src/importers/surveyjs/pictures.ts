import { inspectPicture } from '../../syntax/pictures/inspect.ts';
import { shorten } from '../../syntax/phrases.ts';
import { isRecord } from '../../engine/input.ts';
import { content, type YamlMap } from '../imported.ts';
import type { Namespace } from './namespace.ts';

const DATA_ADDRESS = /^data:image\/[^,]*;base64,/i;

/** What a picture's key takes. One that the survey holds as data becomes a file beside the definition. */
export function pictureOf(
  given: unknown,
  stem: string,
  subject: YamlMap,
  { survey }: Namespace,
): string | undefined {
  const link = isRecord(given) ? (given.default ?? Object.values(given)[0]) : given;
  if (typeof link !== 'string') return undefined;
  if (isRecord(given) && new Set(Object.values(given)).size > 1)
    survey.ledger.lose(subject, content('a picture is now the same in every language'));
  if (/^(https:\/\/|\/(?!\/))/i.test(link)) return link;
  const bytes = DATA_ADDRESS.test(link) ? Buffer.from(link.replace(DATA_ADDRESS, ''), 'base64') : undefined;
  const found = bytes && inspectPicture(bytes);
  if (found && 'format' in found) return survey.files.add(stem, found.format, bytes);
  survey.ledger.lose(
    subject,
    content('a picture that is neither in the file nor at an https address was left out', shorten(link, 120)),
  );
  return undefined;
}
