export type TextBox = HTMLInputElement | HTMLTextAreaElement;

/** The text box that a control stands beside. */
export function boxBeside(control: Element | null): TextBox | undefined {
  for (let around = control?.parentElement; around; around = around.parentElement) {
    const box = around.querySelector<TextBox>('textarea, input[type="text"]');
    if (box) return box;
  }
  return undefined;
}

/** Types at the caret as a person would, with a space after a word. The caret ends `back` characters from the end. */
export function typeInto(box: TextBox, text: string, { isAtEnd = false, back = 0 } = {}): void {
  const start = isAtEnd ? box.value.length : (box.selectionStart ?? box.value.length);
  const end = isAtEnd ? start : (box.selectionEnd ?? start);
  const space =
    /[\p{L}\p{N},.!?)'}]$/u.test(box.value.slice(0, start)) && !/^(\/|https?:)\S*$/.test(box.value)
      ? ' '
      : '';
  box.focus();
  box.setRangeText(space + text, start, end, 'end');
  const caret = start + space.length + text.length - back;
  box.setSelectionRange(caret, caret);
  box.dispatchEvent(new Event('input', { bubbles: true }));
}

const visited = new WeakSet<EventTarget>();
document.addEventListener('focusin', ({ target }) => target && visited.add(target));

/** A box that has never had the focus has its caret at the start, which nobody means. */
export function hasCaret(box: TextBox): boolean {
  return visited.has(box);
}
