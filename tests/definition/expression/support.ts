import { readDefinition } from '../../../src/definition/read.ts';

export const FIELDS = `name: Test
timezone: UTC
fields:
  - { key: role, type: select, label: R, options: [student, { value: staff, label: Member of staff }] }
  - { key: size, type: select, label: S, options: [01, 02, 10] }
  - { key: diet, type: multiselect, label: D, options: [vegan, halal, { value: none, exclusive: true }] }
  - { key: age, type: number, label: A }
  - { key: score, type: nps, label: N }
  - { key: name, type: text, label: T }
  - { key: member, type: boolean, label: B }
  - { key: agree, type: consent, label: C }
  - { key: born, type: date, label: D }
  - { key: start, type: time, label: T }
  - { key: slot, type: datetime, label: T }
  - { key: ref, type: hidden }
  - { key: rating, type: matrix, label: M, rows: [food, the venue], columns: [1, 2, 3] }
  - { key: ranks, type: ranking, label: R, options: [a, b] }
  - { key: intro, type: note, text: Hello }
  - { key: guests, type: repeat, label: G, fields: [{ key: years, type: number, label: Y }] }
`;

/** Each diagnostic as "what it points at: message; fix". */
export function said(source: string, file = 'test.yaml') {
  const lines = source.split('\n');
  return readDefinition(source, file).diagnostics.map(({ severity, line, column, message, fix }) => {
    const word = /^(\S[\p{L}\d_]*)?/u.exec(lines[line - 1]!.slice(column - 1))![0];
    return `${severity === 'error' ? '' : 'warning '}@${word}: ${message}; ${fix}`;
  });
}

export const withWhen = (when: string) =>
  `${FIELDS}  - key: last\n    type: text\n    label: L\n    when: ${JSON.stringify(when)}\n`;
