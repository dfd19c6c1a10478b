/**
 * What a person may expect of a form, with no knowledge of how it is built. Where two outcomes are fair, such as
 * after another tab's edit, the model holds both, and the screen then rules one out.
 */
import { isDeepStrictEqual } from 'node:util';
import { answered, BLANK, onPage, type Answers, type Layout } from './forms.ts';
import type { Screen } from './screen.ts';

interface State {
  answers: Answers;
  /** One person's filling of the form, from the first answer on. Copies in other tabs and history entries share it. */
  response?: symbol;
}

/** What the model knows of one entry of a tab's history. */
export interface Place {
  tab: number;
  /** From the link that opened the form. */
  participant: string;
  /** What the page held as it arrived, and when it was last on the screen. */
  served: State[];
  left: State[];
  /** How many responses had been thanked when the page arrived. */
  thanks: number;
}

const FRESH: State = { answers: BLANK };

export class Model {
  place: Place = { tab: 0, participant: '', served: [FRESH], left: [FRESH], thanks: 0 };
  private possible = [FRESH];
  /** With scripts on, the answers follow the link: as each tab last had them, and as last changed in any tab. */
  private readonly inTab = new Map<string, State[]>();
  private readonly latest = new Map<string, State[]>();
  private readonly thanked = new Set<symbol | undefined>();
  private readonly stored: State[] = [];
  private readonly layout: Layout;
  private readonly scripts: boolean;

  constructor(layout: Layout, scripts: boolean) {
    this.layout = layout;
    this.scripts = scripts;
  }

  private get tabKey() {
    return `${this.place.tab} ${this.place.participant}`;
  }

  private get draft() {
    return this.latest.get(this.place.participant) ?? [FRESH];
  }

  private hold(states: State[]) {
    this.possible = this.place.left = [...new Set(states)];
    this.inTab.set(this.tabKey, this.possible);
  }

  private narrow(source: string, found: Answers, expectedOf: (state: State) => Answers) {
    const fitting = this.possible.filter((state) => isDeepStrictEqual(expectedOf(state), found));
    if (fitting.length) return this.hold(fitting);
    const expected = new Set(this.possible.map((state) => JSON.stringify(expectedOf(state))));
    throw new Error(`${source}\n${JSON.stringify(found)}\nand not\n${[...expected].join('\nor ')}`);
  }

  /** A link has one draft, so it may be that of the tab that was left last. */
  private offerAsDraft() {
    const begun = this.possible.filter(({ response }) => response);
    this.latest.set(this.place.participant, [...new Set([...this.draft, ...begun])]);
  }

  /** Once a response is thanked, every copy of it is a blank form. */
  private unsent(states: State[]) {
    return states.map((state) => (this.thanked.has(state.response) ? FRESH : state));
  }

  get hasStored() {
    return this.stored.length > 0;
  }

  get mayLackName() {
    return this.possible.some(({ answers }) => !answers.who);
  }

  openLink(tab: number, participant: string) {
    this.returnTo({ tab, participant, served: [FRESH], left: [FRESH], thanks: this.thanked.size });
  }

  /** By Back, Forward or a change of tab. With scripts off, each entry of the history has answers of its own. */
  returnTo(place: Place) {
    this.offerAsDraft();
    this.place = place;
    this.hold(
      this.unsent(this.scripts ? [...(this.inTab.get(this.tabKey) ?? []), ...this.draft] : place.left),
    );
  }

  /** With scripts off, a submit may clear every older page from the history, sent or not. */
  travelTo(place: Place) {
    if (place.thanks < this.thanked.size) place.left = [...place.left, FRESH];
    this.returnTo(place);
  }

  /** With scripts off, a reload may lose what was not yet posted. */
  reload() {
    this.place.left = [...this.place.left, ...this.place.served];
    this.travelTo(this.place);
  }

  change(edit: (answers: Answers) => Answers) {
    const first = Symbol();
    this.hold(this.possible.map(({ answers, response = first }) => ({ answers: edit(answers), response })));
    this.latest.set(this.place.participant, this.possible);
    // Another tab with the same response may follow.
    for (const [key, states] of this.inTab) {
      const copies = this.possible.filter(({ response }) =>
        states.some((state) => state.response === response),
      );
      if (key !== this.tabKey) this.inTab.set(key, [...states, ...copies]);
    }
  }

  /** A button takes the answers to a new entry of the history. */
  press(edit?: (answers: Answers) => Answers) {
    this.place = { ...this.place, thanks: this.thanked.size };
    if (edit) this.change(edit);
    this.place.served = this.possible;
    this.offerAsDraft();
  }

  startAgain() {
    this.hold([FRESH]);
    this.latest.set(this.place.participant, [FRESH]);
  }

  /** A new response on a page that was thanked earlier may drop a draft that has been begun since, or resume it. */
  allowBlank() {
    this.hold([...this.possible, FRESH]);
    this.latest.set(this.place.participant, [...this.draft, FRESH]);
  }

  /** The form on the screen must be one of the possible states. */
  see({ answers, page }: Screen) {
    this.narrow('The screen shows', answers, (state) => onPage(state.answers, this.layout, page));
  }

  private recordOf({ answers }: State) {
    return answered({ ...answers, participant: this.place.participant });
  }

  private isStored(state: State) {
    const record = this.recordOf(state);
    return this.stored.some(
      ({ response, answers }) => response === state.response && isDeepStrictEqual(answers, record),
    );
  }

  /** A new record must be what the screen last showed of every page, and must not be there already. */
  store(record: Answers) {
    this.narrow('The store holds', record, (state) => this.recordOf(state));
    const state = this.possible.find((each) => !this.isStored(each));
    if (!state) throw new Error(`Stored twice: ${JSON.stringify(record)}`);
    this.stored.push({ response: state.response, answers: record });
  }

  thank() {
    const sent = this.possible.filter((state) => this.isStored(state));
    if (!sent.length)
      throw new Error(`Thanked, but not stored: ${JSON.stringify(this.recordOf(this.possible[0]!))}`);
    for (const { response } of sent) this.thanked.add(response);
    this.hold([FRESH]);
    this.latest.set(this.place.participant, [FRESH, ...this.unsent(this.draft)]);
  }
}
