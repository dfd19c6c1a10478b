/** In Survey123, `pulldata` with a name that starts with `@` reads no file. */
import { Untranslatable } from '../../expressions.ts';
import type { Translate, XPathContext } from './context.ts';
import { single } from './conversions.ts';
import { atom, type Fragment } from './fragments.ts';
import type { XPath } from './xpath.ts';

const LOCATION_PARTS = new Map([
  ['x', 'lng'],
  ['y', 'lat'],
  ['horizontalAccuracy', 'accuracy'],
]);

export function pullFromApp(
  source: string,
  args: XPath[],
  context: XPathContext,
  translate: Translate,
): Fragment {
  if (source !== '@geopoint') throw new Untranslatable(`\`pulldata\` from \`${source}\` has no equivalent`);
  const [point, property] = args.map((arg) => single(translate(arg, context)));
  const part = LOCATION_PARTS.get(property?.constant ?? '');
  if (!part || point?.kind !== 'location' || !point.isAnswer)
    throw new Untranslatable('a location keeps only its latitude, longitude and accuracy');
  return { ...atom(`${point.code}.${part}`, 'number'), isAnswer: true };
}
