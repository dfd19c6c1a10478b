/** Every place of a form that can name a question, found by the controls that the format gives its keys. */
import type { Path } from '../../../../editing/document/index.ts';
import type { Control, Setting } from '../../../../syntax/readers/control.ts';
import { isMap, type Entries } from '../../values.ts';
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

function inWords(value: unknown, path: Path): Place[] {
  if (!isMap(value)) return [{ path, value, kind: 'words' }];
  return Object.entries(value).map(([tag, text]) => ({ path: [...path, tag], value: text, kind: 'words' }));
}

export function placesOf(outline: Outline): Place[] {
  function inKeys(settings: Setting[], part: unknown, path: Path): Place[] {
    if (!isMap(part)) return [];
    const written = settings.filter(({ name }) => Object.hasOwn(part, name));
    return written.flatMap(({ name, control }) => inValue(control, part[name], [...path, name]));
  }

  function inValue(control: Control, value: unknown, path: Path): Place[] {
    const each = (visit: (item: unknown, at: Path) => Place[]): Place[] =>
      Array.isArray(value)
        ? value.flatMap((item, index) => visit(item, [...path, index]))
        : visit(value, path);
    switch (control.kind) {
      case 'words':
        return inWords(value, path);
      case 'expression':
        return [{ path, value, kind: control.isValue ? 'calculation' : 'condition' }];
      case 'matches':
        return Object.entries(isMap(value) ? value : {}).map(([column, rule]) => ({
          path: [...path, column],
          value: rule,
          kind: 'calculation',
        }));
      case 'fieldName':
        return [{ path, value, kind: 'name' }];
      case 'answer':
      case 'answers':
      case 'faults':
        return [{ path, value, kind: control.kind }];
      case 'flagOr':
        return typeof value === 'string' && isFlag(value) ? [] : inValue(control.other, value, path);
      case 'list':
        return each((item, at) => inValue(control.item, item, at));
      case 'keys':
      case 'options':
      case 'pages':
      case 'checks':
      case 'screenOuts':
      case 'quotas':
      case 'receipts':
        return each((item, at) => inKeys(control.settings, item, at));
      case 'endings':
        return each((item, at) =>
          isEndingMap(item) ? inKeys(control.settings, item, at) : inWords(item, at),
        );
      case 'fields':
        // A question whose type is misspelt still has the keys that all share.
        return each((field, at) =>
          inKeys((questionAt(outline, at)?.type ?? outline.format.types[0]!).settings, field, at),
        );
      default:
        return [];
    }
  }

  return inKeys(outline.format.form, outline.form, []);
}
