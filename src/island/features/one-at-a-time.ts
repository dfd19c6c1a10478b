import { find } from '../controls.ts';
import type { Feature } from '../live-form.ts';
import { firstControlIn, firstQuestionIn, focusQuestion, isOnShow } from '../one-at-a-time/arrive.ts';
import { assignKeys, keyChooser } from '../one-at-a-time/choice-keys.ts';

/** Where a key is text, or means something to the control itself. */
const TAKES_TEXT = 'textarea,select,[contenteditable],input:not([type=radio],[type=checkbox])';
/** Safari ends a composition before it sends the key that ended it, and marks that key with this code. */
const IME_KEY_CODE = 229;

function isPlain({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey;
}

/**
 * The focus and the keyboard of `layout: one-at-a-time`. Only Next, or Enter, turns the page: an answer never does, since
 * the arrow keys choose each radio that they pass, and a person may want to think again.
 */
export const oneAtATime: Feature = (live) => {
  const { root } = live;
  const steps = live.steps!;
  const screen = (): HTMLElement => find(root, '.aw-step:not([hidden])');
  const pressNext = (): void => find(root, '.aw-actions button').click();
  const choose = keyChooser();
  let shown = steps.current;

  const { arrive } = steps;
  steps.arrive = () => {
    const question = firstQuestionIn(screen());
    if (question) focusQuestion(question);
    else arrive();
  };

  function onEnter(event: KeyboardEvent, target: HTMLElement): void {
    const isSending = event.ctrlKey || event.metaKey;
    if (target.matches('textarea') && !isSending) return;
    // A key that is held down would run through every optional question, and send the form.
    if (event.repeat) event.preventDefault();
    // From a control that submits the form, the browser presses Next itself.
    else if (target.matches('textarea,select,[type=range],[tabindex="-1"]:not(input,button,a)')) {
      // Enter opens a dropdown that has no choice yet.
      if (target instanceof HTMLSelectElement && !target.value && !isSending) return;
      event.preventDefault();
      pressNext();
    }
  }

  /** The key takes the focus to the question, and acts there. */
  function enter(question: HTMLElement | null | undefined, event: KeyboardEvent): void {
    if (!question || event.repeat) return;
    focusQuestion(question);
    if (event.key === 'Enter' || choose(event, question)) event.preventDefault();
  }

  /** From the error summary, Enter or the start of an answer leads back to the question. */
  function leaveSummary(event: KeyboardEvent): void {
    if (event.key === 'Enter' || /^\S$/u.test(event.key))
      enter(screen().querySelector('.aw-error:not(:empty,:has(>div))')?.parentElement, event);
  }

  /** A letter is no shortcut while anything but its own question has the focus. */
  function onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.defaultPrevented || event.isComposing || event.keyCode === IME_KEY_CODE || live.sent) return;
    const question = target.closest<HTMLElement>('.aw-field');
    if (target.matches('.aw-summary')) {
      if (isPlain(event)) leaveSummary(event);
    } else if (event.key === 'Enter') {
      if (target.closest('.aw-step,.aw-actions,.aw-progress')) onEnter(event, target);
    } else if (!question || !isPlain(event) || target.matches(TAKES_TEXT)) return;
    else if (target === question && event.key === 'ArrowDown') {
      event.preventDefault();
      (question.querySelector<HTMLElement>('input:checked') ?? firstControlIn(question))?.focus();
    } else if (choose(event, question)) event.preventDefault();
  }

  live.on('keydown', (event) => onKey(event as KeyboardEvent));
  // On the form's own page, Enter and the start of an answer work before anything has the focus.
  live.onWindow('keydown', (event) => {
    const isIdle = event.target === document.body && root.closest('.aw-document') && !live.sent;
    if (!isIdle || event.repeat || !isOnShow(screen())) return;
    if (event.key === 'Enter') pressNext();
    else if (isPlain(event) && /^[\p{L}\d]$/u.test(event.key)) enter(firstQuestionIn(screen()), event);
  });
  live.onUpdate(() => assignKeys(screen()));
  live.on('askwell:step', () => {
    assignKeys(screen());
    // The style moves a screen in from the side that the person is going to.
    if (steps.current !== shown) root.dataset.turn = steps.current > shown ? 'on' : 'back';
    shown = steps.current;
  });
};
