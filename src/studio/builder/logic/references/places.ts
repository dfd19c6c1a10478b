/** Every place of a form that can name a question, found by the controls that the format gives its keys. */
import type { Path } from '../../../../editing/document/index.ts';
import type { Control, Setting } from '../../../../syntax/readers/control.ts';
import { isMap, listOf, type Entries } from '../../values.ts';
import { isFlag, questionAt, type Outline } from '../outline.ts';

export interface Place {
  path: Path;
  value: unknown;
  /** `answers` is a map by question, and `answer` is to the question in which it stands. */
  kind: 'condition' | 'calculation' | 'words' | 'name' | 'answer' | 'answers' | 'faults';
}

export function isEndingMap(ending: unknown): ending is Entries {
  return isMap(ending) && ['when', 'text', 'redirect'].some((key) => Object.hasOwn(ending, key));
}

export function placesOf(outline: Outline): Place[] {
  const places: Place[] = [];

  function walkKeys(settings: Setting[], part: unknown, path: Path): void {
    if (!isMap(part)) return;
    for (const { name, control } of settings)
      if (Object.hasOwn(part, name)) walk(control, part[name], [...path, name]);
  }

  function walkWords(value: unknown, path: Path): void {
    if (!isMap(value)) places.push({ path, value, kind: 'words' });
    else
      for (const [tag, text] of Object.entries(value))
        places.push({ path: [...path, tag], value: text, kind: 'words' });
  }

  function walk(control: Control, value: unknown, path: Path): void {
    const each = (visit: (item: unknown, at: Path) => void): void =>
      Array.isArray(value)
        ? value.forEach((item, index) => visit(item, [...path, index]))
        : visit(value, path);
    switch (control.kind) {
      case 'words':
        return walkWords(value, path);
      case 'expression':
        return void places.push({ path, value, kind: control.isValue ? 'calculation' : 'condition' });
      case 'fieldName':
        return void places.push({ path, value, kind: 'name' });
      case 'answer':
      case 'answers':
      case 'faults':
        return void places.push({ path, value, kind: control.kind });
      case 'flagOr':
        return typeof value === 'string' && isFlag(value) ? undefined : walk(control.other, value, path);
      case 'list':
        return each((item, at) => walk(control.item, item, at));
      case 'keys':
        return walkKeys(control.settings, value, path);
      case 'options':
      case 'pages':
      case 'checks':
        return each((item, at) => walkKeys(control.settings, item, at));
      case 'endings':
        return each((item, at) =>
          isEndingMap(item) ? walkKeys(control.settings, item, at) : walkWords(item, at),
        );
      case 'fields':
        return listOf(value).forEach((field, index) => {
          const at = [...path, index];
          // A question whose type is misspelt still has the keys that all share.
          walkKeys((questionAt(outline, at)?.type ?? outline.format.types[0]!).settings, field, at);
        });
      default:
    }
  }

  walkKeys(outline.format.form, outline.form, []);
  return places;
}
