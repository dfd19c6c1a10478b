/** A key for each choice: its number on a scale, and otherwise a letter. */
import { findAll } from '../controls.ts';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** Within this, 1 and then 0 is 10. */
const SECOND_DIGIT_MS = 800;

const KEYS = 'aria-keyshortcuts';

/**
 * The choices of each question. In a matrix a key could not say which row it means, in a searchable list it is text,
 * and a signature's box is no choice.
 */
function listsIn(screen: Element): HTMLInputElement[][] {
  return findAll(screen, '.aw-field').flatMap((question) => {
    const choices = findAll<HTMLInputElement>(question, 'label>:is([type=radio],[type=checkbox])').filter(
      ({ name }) => name === question.dataset.field,
    );
    return choices.length > 0 && !question.querySelector('[role=combobox],.aw-pad') ? [choices] : [];
  });
}

/** Letters follow the order on show, so they change with a shuffle and with logic. */
export function assignKeys(screen: Element): void {
  for (const list of listsIn(screen)) {
    const isScale = !!list[0]!.closest('.aw-scale,.aw-stars');
    // In Safari a click gives a radio no focus, which then goes to the question, so that its keys still work.
    list[0]!.closest<HTMLElement>('.aw-field')!.tabIndex = -1;
    const shown = list.filter((input) => !input.parentElement!.hidden);
    for (const input of list) {
      const key = isScale ? /^\d\d?$/.exec(input.value)?.[0] : LETTERS[shown.indexOf(input)];
      const label = input.parentElement!;
      if (key) label.dataset.key = key;
      else delete label.dataset.key;
      // The attribute has no way to say one key after another.
      if (key?.length === 1) input.setAttribute(KEYS, key);
      else input.removeAttribute(KEYS);
    }
  }
}

/** On a keyboard of another script, or with digits behind Shift, a key's place says what it is. */
function characterOf({ key, code }: KeyboardEvent): string | undefined {
  if (key.length !== 1) return undefined;
  if (/[a-z\d]/i.test(key)) return key.toUpperCase();
  return (/\p{L}/u.test(key) ? /^(?:Key|Digit)(.)$/ : /^Digit(.)$/).exec(code)?.[1];
}

/** Gives a function that makes the choice for a key press in a question, and says whether there was one. */
export function keyChooser(): (event: KeyboardEvent, question: Element) => boolean {
  let last: { question: Element; digit: string; at: number } | undefined;
  return (event, question) => {
    const character = characterOf(event);
    if (!character) return false;
    const choiceFor = (key: string): HTMLInputElement | null =>
      question.querySelector(`[data-key="${key}"]>input:enabled`);
    const earlier = last?.question === question && event.timeStamp - last.at < SECOND_DIGIT_MS && last.digit;
    const input = (earlier && choiceFor(earlier + character)) || choiceFor(character);
    last = { question, digit: character, at: event.timeStamp };
    if (!input) return false;
    // Chosen first, so that a screen reader says the choice and its new state at once.
    if (!event.repeat) input.click();
    input.focus();
    return true;
  };
}
