import type { ReadResult } from '../definition/read.ts';
import type { Definition } from '../engine/form.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { bytesOfList } from '../fields/list/option-list.ts';
import { holdListsHere, runWithContents } from './contents-apart.ts';
import { answerChangesSince, lifeChangesSince } from './changes.ts';

export interface Answered {
  /** The versions that have submissions. */
  versions: Definition[];
  live?: Definition;
}

/** A definition whose text is not at hand has no places to point to. */
function withoutPlaces(definition: Definition): ReadResult {
  return { definition, diagnostics: [], locate: () => ({ file: definition.handle, line: 1, column: 1 }) };
}

/** What a definition would do to stored answers, less what the live version has done to them already. */
export function harmOf(reading: ReadResult, { versions, live }: Answered): Diagnostic[] {
  const found = versions.flatMap((earlier) => {
    const accepted = new Set(
      live && answerChangesSince(earlier, withoutPlaces(live)).map(({ message }) => message),
    );
    return answerChangesSince(earlier, reading).filter(({ message }) => !accepted.has(message));
  });
  if (live && versions.length > 0) found.push(...lifeChangesSince(live, reading));
  return [...new Map(found.map((each) => [each.message, each])).values()];
}

/** In the thread of `harmOfVersion`. */
export async function harmHere({
  definition,
  ...answered
}: Answered & { definition: Definition }): Promise<Diagnostic[]> {
  await holdListsHere([definition, ...answered.versions, answered.live]);
  return harmOf(withoutPlaces(definition), answered);
}

/** The same for a stored version. */
export function harmOfVersion(definition: Definition, answered: Answered): Promise<Diagnostic[]> {
  return runWithContents(import.meta.url, harmHere, { definition, ...answered }, bytesOfList);
}
