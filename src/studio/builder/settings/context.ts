/** What every control shares: its props, what it stands among, and how it writes. */
import { createContext, type VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import type { Control } from '../../../syntax/readers/control.ts';
import { problemInWords } from '../model/problem-words.ts';
import { edit, getState, pageData, useBuilder } from '../state.ts';
import type { Problem } from '../store.ts';
import { isSamePath, isWithin } from '../values.ts';
import type { Binding } from './binding.ts';
import { localesOf } from './words.ts';

export interface InputProps {
  at: Binding;
  label: string;
  hint?: string;
  /** What holds while it is empty. */
  unset?: string;
  hideLabel?: boolean;
}

export type ControlProps<Kind extends Control['kind']> = InputProps & { control: Control & { kind: Kind } };

export interface Surroundings {
  /** The map that holds this key. */
  owner?: unknown;
  /** The selected question, if the control is one of its own. */
  field?: unknown;
  /** Draws a control of any kind. Lists and maps get it from here, as it draws them in turn. */
  Input: (props: InputProps & { control: Control }) => VNode | null;
}

export const Around = createContext<Surroundings>({ Input: () => null });

export function write(at: Binding, value: unknown): void {
  edit(at.to(value));
}

/** Keystrokes in one box are undone as one. */
export function writeTyped(at: Binding, value: unknown): void {
  edit(at.to(value === '' ? undefined : value), { gather: at.path.join() });
}

export function useLocales(): string[] {
  return localesOf({ locales: useBuilder(({ value }) => value.locales) });
}

function useProblems(isWanted: (problem: Problem) => boolean): string | undefined {
  const found = useBuilder((state) => state.problems).filter(isWanted);
  return found.map((each) => problemInWords(each, getState().value, pageData.format)).join(' ') || undefined;
}

/** The errors at a path, in words. `isExact` leaves what is inside it to the controls there. */
export function useFault(path: Path, isExact = false): string | undefined {
  return useProblems(
    (each) => each.severity === 'error' && (isExact ? isSamePath : isWithin)(each.path, path),
  );
}

/** The view of translations counts those that are missing, so they are left out here. */
export function useCaution(path: Path): string | undefined {
  return useProblems(
    (each) =>
      each.severity === 'warning' && isWithin(each.path, path) && !each.message.includes('no translation'),
  );
}
