/** A survey with each kind of chart, whose rating changed its scale, and answers over five months with a gap. */
import { readDefinition } from '../../src/definition/read.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { seededRandom } from '../../src/samples/random.ts';
import type { Store } from '../../src/store/store.ts';

export const MARKUP = '<img src=x onerror=alert(1)>';

export const reportText = (top: number) => `name: Meetup report
fields:
  - { key: score, type: nps, label: Would you recommend the meetup? }
  - { key: comment, type: textarea, label: What should we change? }
  - key: role
    type: select
    label: Your role
    options: [Student, { value: staff, label: Member of staff }, { value: guest, label: ضيف من الخارج }]
  - { key: talks, type: scale, label: How were the talks?, min: 1, max: ${top} }
  - { key: drinks, type: multiselect, label: What did you drink?, options: [Tea, Coffee, "Chef's punch"] }
  - { key: spent, type: number, label: How much did you spend?, min: 0 }
  - { key: parts, type: matrix, label: Rate each part, rows: [Food, Music], columns: [Poor, Fair, Good] }
  - { key: topics, type: ranking, label: What matters most?, options: [Cost, Speed, Comfort] }
  - { key: again, type: boolean, label: Coming again? }
  - { key: quote, type: consent, label: You may quote me }
  - { key: booked, type: date, label: When did you book? }
  - { key: arrival, type: time, label: When did you arrive? }
  - key: guests
    type: repeat
    label: Guests
    max: 3
    fields: [{ key: vegan, type: boolean, label: Is the guest vegan? }]
`;

export const reportVersion = (top: number) => readDefinition(reportText(top), 'report.yaml').definition!;

const MONTHS = ['01', '02', '04', '05'];

/** 240 responses: the first 60 on the scale of 7, and 8 from guests. March has none. */
export async function answerReport(store: Store, older: string, live: string) {
  const random = seededRandom('report');
  const below = (end: number) => Math.floor(random() * end);
  const oneOf = <Item>(...items: Item[]) => items[below(items.length)]!;
  for (let row = 0; row < 240; row++) {
    const role = row % 30 === 0 ? 'guest' : oneOf('Student', 'Student', 'staff');
    const month = MONTHS[Math.floor(row / 60)]!;
    const answers: Answers = {
      score: Math.min(10, below(7) + (role === 'staff' ? 2 : 5) + Math.floor(row / 120)),
      role,
      talks: 1 + below(row < 60 ? 7 : 5),
      spent: below(40) + below(40) + 0.5,
      parts: { Food: oneOf('Poor', 'Fair', 'Good', 'Good'), Music: oneOf('Poor', 'Fair', 'Fair', 'Good') },
      topics: oneOf(['Cost', 'Speed', 'Comfort'], ['Cost', 'Comfort', 'Speed'], ['Speed', 'Cost', 'Comfort']),
      booked: `2025-${10 + below(3)}-${10 + below(18)}`,
      arrival: `${17 + below(3)}:${10 + below(50)}`,
      ...(row % 4 > 0 && { drinks: oneOf(['Tea'], ['Tea', 'Coffee'], ['Coffee', "Chef's punch"]) }),
      ...(row % 5 > 0 && { again: below(4) > 0 }),
      ...(row % 3 === 0 && { quote: true }),
      ...(row % 3 === 0 && { comment: row === 237 ? MARKUP : `Comment ${row}: more time for questions.` }),
      ...(row % 4 === 0 && {
        guests: Array.from({ length: 1 + below(2) }, () => ({ vegan: below(3) === 0 })),
      }),
    };
    const added = await store.addSubmission({
      form: 'report',
      version: row < 60 ? older : live,
      channel: oneOf('page', 'page', 'api'),
      locale: 'en',
      status: row === 1 ? 'spam' : 'new',
      answers,
    });
    const day = String(1 + Math.floor((row % 60) / 2.2)).padStart(2, '0');
    await store.db
      .updateTable('submissions')
      .set({ submitted_at: `2026-${month}-${day}T12:00:00.000Z` })
      .where('id', '=', (added as { id: string }).id)
      .execute();
  }
}
