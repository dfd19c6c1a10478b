import type { SourceFile } from '../../definition/folder.ts';
import { applyEdits, readDocument, type Edit, type Path } from '../../editing/document/index.ts';
import type { Diagnostic } from '../../syntax/diagnostic.ts';
import { History, type Moment } from './history.ts';
import { carryIds, followed } from './sharing.ts';
import { isSamePath, valueAt, type Entries } from './values.ts';

export interface Problem extends Diagnostic {
  path: Path;
}

export interface BuilderState extends SourceFile {
  /** What the text says. While it has a `fault`, what it last said. Parts that did not change stay the same objects. */
  value: Entries;
  /** Why the text cannot be read, so that only the source view can edit it. */
  fault?: string;
  /** A question or a page, or `[]` for the form. */
  selection: Path;
  problems: Problem[];
  view: 'questions' | 'settings' | 'translations';
  /** What stands beside the view. */
  pane: 'settings' | 'preview' | 'source';
  /** On a narrow screen the pane covers the view, so it opens only when asked. */
  isPaneOpen: boolean;
  /** The dialog that lists the problems. */
  isListOpen?: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** Why the last edit could not be made. */
  refusal?: string;
}

export interface ChangeOptions {
  /** Changes of one name, in a row, are undone as one. */
  gather?: string;
  /** It belongs to the last change of that name, however long ago that was. */
  finishes?: boolean;
  /** What is selected afterwards. */
  select?: Path;
}

type Screen = Partial<
  Pick<BuilderState, 'selection' | 'view' | 'pane' | 'isPaneOpen' | 'isListOpen' | 'refusal'>
>;

export class Store {
  state: BuilderState;
  readonly #isReadOnly: boolean;
  readonly #listeners = new Set<() => void>();
  #history = new History();

  constructor({ file, text }: SourceFile, isReadOnly = false) {
    this.#isReadOnly = isReadOnly;
    const screen = { view: 'questions', pane: 'settings', isPaneOpen: false } as const;
    this.state = {
      file,
      text,
      value: {},
      selection: [],
      problems: [],
      canUndo: false,
      canRedo: false,
      ...screen,
    };
    this.#take(text);
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  show = (screen: Screen): void => this.#update(screen);

  currentSource = (): SourceFile => ({ file: this.state.file, text: this.state.text });

  /** Gives whether the edits were made. */
  edit = (edits: Edit[], options?: ChangeOptions): boolean => {
    if (this.#isReadOnly || this.state.fault || edits.length === 0) return false;
    let text;
    try {
      text = applyEdits(this.state, edits);
    } catch (error) {
      this.#update({ refusal: error instanceof Error ? error.message : String(error) });
      return false;
    }
    this.setText(text, options);
    return true;
  };

  setText = (text: string, { gather, finishes, select }: ChangeOptions = {}): void => {
    if (this.#isReadOnly) return;
    const before = { text: this.state.text, selection: this.state.selection };
    if (text !== before.text) this.#history.record(before, gather, finishes);
    this.#take(text, select);
  };

  /** Takes a text that holds another editor's work. `carry` adds that work to each step, so that Undo keeps it. */
  rebase = (text: string, carry: (earlier: string) => string | undefined): void => {
    this.#history.rewrite(carry);
    this.#take(text);
  };

  undoSteps = (): readonly Moment[] => this.#history.past;

  /** Takes the steps that led to this text in an earlier visit. */
  resumeUndo = (steps: Moment[]): void => {
    this.#history = new History(steps);
    this.#update({});
  };

  /** Gives whether there was a step to take. */
  travel = (way: 'undo' | 'redo'): boolean => {
    const { text, selection } = this.state;
    const moment = this.#history.travel(way, { text, selection });
    if (moment) this.#take(moment.text, moment.selection);
    return !!moment;
  };

  /** Takes what the server found in `text`, unless the text has changed since. */
  setDiagnostics = (diagnostics: Diagnostic[], text: string): void => {
    if (text !== this.state.text || diagnostics.length + this.state.problems.length === 0) return;
    const reading = readDocument(this.state);
    const pathOf = ({ line, column }: Diagnostic): Path =>
      reading.fault ? [] : reading.pathAt(line, column);
    this.#update({ problems: diagnostics.map((each) => ({ ...each, path: pathOf(each) })) });
  };

  #take(text: string, wanted?: Path): void {
    const old = this.state;
    const { fault, value = old.value } = readDocument({ file: old.file, text });
    carryIds(old.value, value);
    const place = wanted ?? followed(old.selection, old.value, value);
    const selection = place && valueAt(value, place) !== undefined ? place : [];
    const problems = old.problems.flatMap((problem) => {
      const path = followed(problem.path, old.value, value);
      return path ? (isSamePath(path, problem.path) ? problem : { ...problem, path }) : [];
    });
    const areSame = old.problems.every((problem, index) => problem === problems[index]);
    this.#update({
      text,
      value,
      fault: fault?.message,
      selection: isSamePath(selection, old.selection) ? old.selection : selection,
      problems: areSame ? old.problems : problems,
      refusal: undefined,
    });
  }

  #update(changes: Partial<BuilderState>): void {
    const { canUndo, canRedo } = this.#history;
    this.state = { ...this.state, ...changes, canUndo, canRedo };
    for (const listener of [...this.#listeners]) listener();
  }
}
