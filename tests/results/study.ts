/** A study with a screener, a quota, an arm, a page for one arm and two shuffled pages; and people who answer it. */
export const STUDY = `funnel: true
partials: true
editable: true
screenOut: [{ when: age < 18, text: Not this time. }]
quotas: [{ key: seniors, when: age > 64, limit: 1 }]
pages:
  - key: about
    title: About you
    fields:
      - { key: age, type: number, label: Age, required: true }
      - { key: arm, type: assign, options: [short, long] }
  - { key: extra, title: The long story, when: arm == 'long', fields: [{ key: story, type: textarea, label: Story }] }
  - { key: tea, title: Tea, shuffle: true, fields: [{ key: cups, type: number, label: Cups }] }
  - { key: cake, title: Cake, shuffle: true, fields: [{ key: photo, type: file, label: Photo }] }
  - { key: last, fields: [{ key: page, type: select, label: Best page, options: [{ value: t, label: The tea }, c] }] }
`;

type Send = (path: string, init?: RequestInit) => Promise<Response>;

export async function begin(send: Send) {
  async function post(path: string, body?: object) {
    const headers = { 'Content-Type': 'application/json' };
    const response = await send(`/api/v1/f/study/${path}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
    return response.json() as Promise<any>;
  }
  const { start, seed, answers } = await post('start');
  return {
    arm: answers.arm as string,
    turn: (page: string, given: object) => post(`turn?start=${start}&page=${page}`, given),
    submit: (given: object) => post(`page?start=${start}&seed=${seed}`, given),
  };
}

/** Of nine, four complete it, two leave at once and one at the last page, one is screened and one is over quota. */
export async function answerStudy(send: Send) {
  const complete = [];
  for (const age of [20, 30, 40, 70])
    complete.push(await (await begin(send)).submit({ age, cups: 2, page: 't' }));
  await begin(send);
  await begin(send);
  await (await begin(send)).turn('last', { age: 33, cups: 7 });
  const screened = await (await begin(send)).turn('last', { age: 12 });
  await (await begin(send)).turn('last', { age: 80 });
  return { complete, screened };
}
