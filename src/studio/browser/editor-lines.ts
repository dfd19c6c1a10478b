/** Lines and columns count from 1. */
export function goToLine(source: HTMLTextAreaElement, line: number, column: number): void {
  const before = source.value.split('\n', line - 1);
  const offset = before.reduce((sum, text) => sum + text.length + 1, 0) + column - 1;
  // Lines wrap, so only the browser knows how far down one is. It scrolls to the caret as the box takes the focus.
  source.blur();
  source.setSelectionRange(offset, offset);
  source.focus();
}
