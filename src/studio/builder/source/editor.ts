/** CodeMirror, on the builder's text. It loads when the source view is first opened. */
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { yaml, yamlFrontmatter, yamlLanguage } from '@codemirror/lang-yaml';
import { indentUnit, StreamLanguage } from '@codemirror/language';
import { setDiagnostics, type Diagnostic as Mark } from '@codemirror/lint';
import {
  Annotation,
  EditorState,
  StateEffect,
  StateField,
  type Extension,
  type Text,
} from '@codemirror/state';
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import type { Diagnostic } from '../../../syntax/diagnostic.ts';
import { spliceBetween } from '../saving/protocol.ts';
import { look } from './look.ts';

interface Options {
  file: string;
  text: string;
  isReadOnly: boolean;
  onType: () => void;
  onMove: () => void;
  /** Escape was pressed. */
  onLeave: () => void;
}

/** Marks a change that the builder made. */
const fromBuilder = Annotation.define<true>();

const selectLines = StateEffect.define<number[]>();
const SELECTED = Decoration.line({ class: 'selected' });

/** The lines of the selected question, by where each starts. */
const selectedLines = StateField.define({
  create: () => Decoration.none,
  update(lines, { changes, effects }) {
    const starts = effects.find((effect) => effect.is(selectLines))?.value;
    return starts ? Decoration.set(starts.map((start) => SELECTED.range(start))) : lines.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Typing over coloured text would have the browser write an inline style, which the page's policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== 'insertText' || !data || state.selection.main.empty || state.readOnly) return false;
    view.dispatch(state.replaceSelection(data), { scrollIntoView: true });
    return true;
  },
});

/** JSON is YAML too. A Markdown file's body stays plain. */
function languageOf(file: string): Extension {
  if (!/\.md$/i.test(file)) return /\.json$/i.test(file) ? yamlLanguage : yaml();
  const content = StreamLanguage.define({
    token(stream) {
      stream.skipToEnd();
      return null;
    },
  });
  return yamlFrontmatter({ content });
}

function offsetOf(doc: Text, { line, column }: Pick<Diagnostic, 'line' | 'column'>): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

function markOf(doc: Text, diagnostic: Diagnostic): Mark {
  const { severity, message, fix } = diagnostic;
  const from = offsetOf(doc, diagnostic);
  const word = /^[^\s,}\]]*/.exec(doc.sliceString(from, doc.lineAt(from).to))![0];
  return { from, to: from + word.length, severity, message: `${message}; ${fix}` };
}

export class SourceEditor {
  readonly #view: EditorView;

  /** In a shadow root, CodeMirror's styles are constructed sheets, which the page's policy allows. */
  constructor(host: HTMLElement, { file, text, isReadOnly, onType, onMove, onLeave }: Options) {
    const root = host.attachShadow({ mode: 'open' });
    function leave(): boolean {
      onLeave();
      return true;
    }
    const extensions = [
      // It has no history of its own: the builder's shortcuts undo for both.
      keymap.of([{ key: 'Escape', run: leave }, ...defaultKeymap, ...(isReadOnly ? [] : [indentWithTab])]),
      languageOf(file),
      indentUnit.of('  '),
      lineNumbers(),
      highlightActiveLine(),
      selectedLines,
      typeOverSelection,
      look,
      EditorView.lineWrapping,
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ 'aria-label': `Source of ${file}`, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, selectionSet, transactions }) => {
        if (transactions.some((each) => each.annotation(fromBuilder))) return;
        if (docChanged) onType();
        else if (selectionSet) onMove();
      }),
    ];
    this.#view = new EditorView({ doc: text, extensions, parent: root, root });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get hasFocus(): boolean {
    return this.#view.root.activeElement === this.#view.contentDOM;
  }

  /** From 1. */
  get cursor(): [line: number, column: number] {
    const { doc, selection } = this.#view.state;
    const { number, from, text } = doc.lineAt(selection.main.head);
    // In a line's indentation, the line's own item is meant.
    return [number, Math.max(selection.main.head - from, /^[\s-]*/.exec(text)![0].length) + 1];
  }

  /** Changes only what differs, so that the cursor and the scrolling stay. With `follow`, the cursor goes there. */
  show(text: string, follow: boolean): void {
    const { start, end, text: insert } = spliceBetween(this.text, text);
    if (start === end && !insert) return;
    this.#view.dispatch({
      changes: { from: start, to: end, insert },
      ...(follow && { selection: { anchor: start + insert.length }, scrollIntoView: true }),
      annotations: fromBuilder.of(true),
    });
  }

  mark(diagnostics: Diagnostic[]): void {
    const { state } = this.#view;
    const marks = diagnostics.map((each) => markOf(state.doc, each));
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  /** Marks the lines of a stretch and, with `follow`, puts the cursor at its start. */
  select(range: { start: number; end: number } | undefined, follow: boolean): void {
    const { doc } = this.#view.state;
    const [start, end] = [range?.start ?? 0, range?.end ?? 0].map((at) => Math.min(at, doc.length));
    const starts: number[] = [];
    for (let at = start!; at < end!; at = doc.lineAt(at).to + 1) starts.push(doc.lineAt(at).from);
    const scrolls = range && follow ? [EditorView.scrollIntoView(start!, { y: 'start', yMargin: 80 })] : [];
    this.#view.dispatch({
      effects: [selectLines.of(starts), ...scrolls],
      selection: scrolls.length > 0 ? { anchor: start! } : undefined,
      annotations: fromBuilder.of(true),
    });
  }

  goTo(place: Pick<Diagnostic, 'line' | 'column'>): void {
    const anchor = offsetOf(this.#view.state.doc, place);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
