/** A list's question as it works with no script. The island makes a combobox of it. */
import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import { isBlank, listOf } from '../../engine/input.ts';
import { choiceControls } from '../../markup/choices.ts';
import { pipedText } from '../../markup/piping.ts';
import { grouped, intentButton, labelled, unseen, type Question } from '../../markup/question.ts';
import { foundInWords } from './found-in-words.ts';
import { filterOf } from './listed.ts';
import { isHeld, type ListedOption } from './option-list.ts';
import { fromControls, PICK, SEARCHED } from './posted.ts';
import { lookupIn, type Found, type Lookup } from './rows.ts';
import { controlsIn, descendants } from '../../markup/tree.ts';

/** Of matches on the page, and of a list that is shown whole. */
const MOST_SHOWN = 30;
/** A post may hold any number of texts, and each costs a lookup. */
const MOST_TEXTS = 1000;

type ListQuestion = Question<'select' | 'multiselect'>;

/** What the controls held. */
interface Entered {
  chosen: ListedOption[];
  /** Text that means no option. Only the first is kept, as there is one box for it. */
  typed?: string;
}

/** Controls post this rather than the value, so that the same code under another parent does not pass for it. */
function spellingOf({ text, label }: ListedOption): string {
  return text ?? label;
}

function textsIn({ raw }: ListQuestion, isList: boolean): string[] {
  const items = listOf(fromControls(raw, isList)).slice(0, isList ? MOST_TEXTS : 1);
  const isText = (item: unknown): boolean => typeof item === 'string' || typeof item === 'number';
  return items.filter((item) => isText(item) && !isBlank(item)).map((item) => String(item).trim());
}

function enteredIn(texts: string[], lookup: Lookup): Entered {
  const found = texts.map((text) => lookup.exact(text));
  const chosen = new Map(found.flatMap((option) => (option ? [[option.value, option]] : [])));
  return { chosen: [...chosen.values()], typed: texts.find((_, place) => !found[place]) };
}

function ticks(
  question: ListQuestion,
  isList: boolean,
  chosen: ListedOption[],
  others: ListedOption[],
): Child {
  const all = [...chosen, ...others.filter(({ value }) => !chosen.some((each) => each.value === value))];
  const shared = { type: isList ? 'checkbox' : 'radio', name: `${question.path}.${PICK}` };
  const controls = all.map((option, place) => {
    const own = {
      // The box holds a single choice, so that emptying it takes the choice back.
      value: !isList && place < chosen.length ? '' : spellingOf(option),
      checked: place < chosen.length,
      disabled: question.field.locked,
    };
    return h('label', h('input', { ...shared, ...own }), spellingOf(option));
  });
  if (all.length === 0) return null;
  return h('div.aw-choices', { role: 'group', ariaLabelledBy: [`${question.id}-name`] }, controls);
}

function findButton({ field, path, slot }: ListQuestion, words?: string): Child {
  const about = unseen(': ', pipedText(field.label, slot.scope));
  return field.locked ? null : intentButton(`find:${path}`, { className: ['aw-find'] }, words, about);
}

function wholeList(
  question: ListQuestion,
  isList: boolean,
  chosen: ListedOption[],
  all: ListedOption[],
): Element {
  const { field, slot, messages } = question;
  const choices = all.map((option) => ({ value: spellingOf(option), label: spellingOf(option) }));
  const wayOut =
    !isList && !slot.required && chosen.length > 0 ? [{ value: '', label: messages.noChoice }] : [];
  const ticked = { ...question, raw: chosen.map(spellingOf) };
  const controls = choiceControls(ticked, isList ? 'checkbox' : 'radio', [...choices, ...wayOut]);
  return grouped(
    question,
    h('div.aw-choices', controls),
    field.optionsFrom!.match && findButton(question, messages.updateList),
  );
}

function searchBox(question: ListQuestion, value: string | undefined, ...after: Child[]): Element {
  const box = labelled(question, 'input', {
    type: 'text',
    value,
    placeholder: question.messages.typeToSearch,
    autoComplete: ['off'],
  });
  const whole = h(null, findButton(question, question.messages.search), ...after);
  box.children.push(...(whole.children as Element[]));
  return box;
}

function searched(
  question: ListQuestion,
  isList: boolean,
  { chosen, typed }: Entered,
  found?: Found,
): Element {
  const { field, id, path, slot } = question;
  const matches = found?.options ?? [];
  const isSole = found?.total === 1 && !found.areNear && question.view.focus === path;
  // What the text was taken for is ticked, and so is the only match of a search.
  const sole = isSole
    ? matches.slice(0, 1).filter(({ value }) => !chosen.some((each) => each.value === value))
    : [];
  const ticked = isList ? [...chosen, ...sole] : found ? [...chosen, ...sole].slice(0, 1) : [];
  const offered = ticks(question, isList, ticked, matches);
  const text = isList ? typed : ([...chosen, ...sole].map(spellingOf)[0] ?? typed);
  const box = searchBox(
    question,
    text,
    found &&
      h('p.aw-found', foundInWords(found, field, filterOf(field, slot.scope), slot.scope.localised, typed)),
    found && text ? h('input', { type: 'hidden', name: `${path}.${SEARCHED}`, value: text }) : null,
    offered,
  );
  if (!offered) return box;
  descendants(box).find(({ tagName }) => tagName === 'label')!.properties.id = `${id}-name`;
  // A tick answers the question too.
  delete controlsIn(box)[0]!.properties.required;
  return box;
}

function renderRows(question: ListQuestion, isList: boolean, lookup: Lookup, entered: Entered): Element {
  const { field, view, path, slot, raw } = question;
  if (field.locked) return searched(question, isList, entered);
  const isAsked = view.focus === path;
  // Someone who searches for York may want New York, so even text that was taken gets its matches.
  const [inBox] = isAsked ? listOf(raw) : [];
  const text = entered.typed ?? (typeof inBox === 'string' && !isBlank(inBox) ? inBox : undefined);
  const wantsAll = entered.chosen.length === 0 && (isAsked || !!question.error);
  const isNarrowed = filterOf(field, slot.scope).some(([, texts]) => texts[0] !== '');
  const all = wantsAll || isNarrowed ? lookup.search('', MOST_SHOWN) : undefined;
  if (all && all.total > 0 && all.total <= MOST_SHOWN)
    return wholeList(question, isList, entered.chosen, all.options);
  if (text !== undefined) return searched(question, isList, entered, lookup.search(text, MOST_SHOWN));
  return searched(question, isList, entered, wantsAll ? all : undefined);
}

export function listQuestion(question: ListQuestion, isList: boolean): Element {
  const { field, slot } = question;
  const texts = textsIn(question, isList);
  if (!isHeld(field.optionsFrom!)) return searchBox(question, texts[0]);
  const lookup = lookupIn(field, slot.scope);
  const entered = enteredIn(texts, lookup);
  const box = renderRows(question, isList, lookup, entered);
  // The island judges by these until it has looked anything up.
  const known: Properties = { dataChosen: entered.chosen.length > 0 && JSON.stringify(entered.chosen) };
  Object.assign(box.properties, known);
  return box;
}
