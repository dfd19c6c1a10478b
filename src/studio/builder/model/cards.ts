/** A type has its own card, and may have further ones, such as Slider for a scale. */
import type { TypeFormat } from '../../../definition/format.ts';
import type { Edit, Path } from '../../../editing/document/index.ts';
import { valueAt, type Entries } from '../values.ts';
import { changeType, type TypeChange } from './change-type.ts';
import { typeOf } from './types.ts';

export type Searched = Pick<TypeFormat, 'name' | 'description' | 'category' | 'synonyms' | 'searchWords'> & {
  type?: string;
};

export function cardsOf(type: TypeFormat): TypeFormat[] {
  return [type, ...(type.variants ?? []).map((card) => ({ ...type, ...card }))];
}

function isMarked({ mark, starter }: TypeFormat, field: unknown): boolean {
  const written = mark && valueAt(field, mark);
  return mark?.[0] === 'display' ? written === starter.display : written !== undefined;
}

/** The card that names a question. */
export function cardOf(type: TypeFormat, field: unknown): TypeFormat {
  return cardsOf(type).findLast((card) => isMarked(card, field)) ?? type;
}

/** A card that is marked by a file cannot be had by a change of type. */
function needsNoFile(card: TypeFormat): boolean {
  return !card.mark || isMarked(card, card.starter);
}

function currentCard(types: TypeFormat[], field: unknown): TypeFormat | undefined {
  const type = typeOf(types, field);
  const card = type && cardOf(type, field);
  return card && needsNoFile(card) ? card : type;
}

export function cardsToChangeTo(types: TypeFormat[], field: unknown): TypeFormat[] {
  const holdsFields = valueAt(field, ['fields']) !== undefined;
  const now = currentCard(types, field);
  return types
    .filter(({ members }) => !!members === holdsFields)
    .flatMap(cardsOf)
    .filter((card) => needsNoFile(card) && (card.type !== now?.type || card.name !== now.name));
}

/** The keys that a further card starts with, and its type's own card does not. */
function extraKeys(types: TypeFormat[], card: TypeFormat | undefined): string[] {
  return card?.mark
    ? Object.keys(card.starter).filter((name) => !(name in typeOf(types, card)!.starter))
    : [];
}

/** A scale keeps its range as a slider, but a slider's untouched 0 to 100 would make too many stars. */
export function changeCard(
  types: TypeFormat[],
  field: Entries,
  path: Path,
  next: TypeFormat,
  makeKey: () => string,
): TypeChange {
  const old = currentCard(types, field);
  const shed = extraKeys(types, old).filter(
    (name) => name === old!.mark![0] || (next.mark && String(field[name]) === String(old!.starter[name])),
  );
  const rest = Object.fromEntries(Object.entries(field).filter(([name]) => !shed.includes(name)));
  const { edits, dropped } = changeType(rest, path, [old, next], makeKey);
  const gained = extraKeys(types, next).filter((name) => name === next.mark![0] || old?.type !== next.type);
  return {
    dropped,
    edits: [
      ...shed.map((name): Edit => ({ op: 'remove', path: [...path, name] })),
      ...edits,
      ...gained.map((name): Edit => ({ op: 'set', path: [...path, name], value: next.starter[name] })),
    ],
  };
}

/** Those whose name matches come first, so that Enter takes the likeliest. */
export function searchCards<Offer extends Searched>(offers: Offer[], query: string): Offer[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const texts: ((offer: Offer) => string)[] = [
    ({ name }) => name,
    ({ name, type, searchWords, synonyms = [] }) => [name, type, searchWords, ...synonyms].join(' '),
    ({ name, description, category }) => `${name} ${description} ${category}`,
  ];
  const found = texts.flatMap((textOf) =>
    offers.filter((offer) => words.every((word) => textOf(offer).toLowerCase().includes(word))),
  );
  const starting = offers.filter(({ name }) => name.toLowerCase().startsWith(words.join(' ')));
  return [...new Set([...starting, ...found])];
}
