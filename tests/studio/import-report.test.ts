import { expect, test } from 'vitest';
import { importHere, reportHere } from '../../src/studio/start/apart.ts';

async function reportOn(elements: object[]) {
  const bytes = Buffer.from(JSON.stringify({ title: 'Bench check', pages: [{ elements }] }));
  const { text, source, carried } = await importHere({
    file: 'a.json',
    bytes,
    name: '',
    workspace: 'default',
  });
  const { groups, labels } = reportHere(text);
  const lines = groups.map(({ cause, findings }) => [cause, findings.map(({ place }) => labels.get(place))]);
  return { lines, questions: [carried.questions, source.questions] };
}

test('a loss is told once, by the wording of its question, which does not count as carried over', async () => {
  expect(
    await reportOn([
      { type: 'dropdown', name: 'park', title: 'Which park?', choicesByUrl: { url: '/parks' } },
      {
        type: 'comment',
        name: 'why',
        title: { default: 'Why?', de: 'Warum?' },
        visibleIf: 'own({park}) < 3',
      },
    ]),
  ).toEqual({
    lines: [
      [expect.stringContaining('a rule that calls'), ['Why?']],
      ['choices from a web address cannot be loaded, so the question is now a text box', ['Which park?']],
    ],
    questions: [1, 2],
  });
});

test('a frequent loss, which is told at the top, has the wordings too', async () => {
  const elements = [1, 2, 3, 4].map((n) => ({ type: 'text', name: `q${n}`, title: `Q ${n}`, ownKey: 1 }));
  expect((await reportOn(elements)).lines).toEqual([['no equivalent for `ownKey`', ['Q 1', 'Q 2', 'Q 3']]]);
});
