/** One device at the form. Each thing that a person does goes to the browser and to the model, which must agree. */
import { join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { expect, vi } from 'vitest';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import type { Line } from '../support/line.ts';
import type { TestServer } from '../support/server.ts';
import { lastPage, storedAnswers, type Answers, type Layout } from './forms.ts';
import { Model, type Place } from './model.ts';
import { readScreen, type Screen } from './screen.ts';
import { openTab, PATIENCE, type Tab } from './tab.ts';

export interface Setting {
  server: TestServer;
  line: Line;
  context: BrowserContext;
  layout: Layout;
  scripts: boolean;
}

export const NEXT = '.aw-actions button';

/** Longer than the page waits before it saves a draft. */
const TAB_CHANGE_MS = 350;

export class Visit {
  readonly setting: Setting;
  readonly model: Model;
  readonly tabs: Tab[] = [];
  tab!: Tab;
  screen!: Screen;
  /** The entries of the history that are one step back and one step forward. */
  neighbours: { back?: number; forward?: number } = {};
  /** The entries that are a Submit which the browser could not finish. */
  private readonly unfinished = new WeakSet<Place>();
  private readonly places = new Map<number, Place>();
  private readonly folder = temporaryDirectory();
  private recordCount = 0;
  private serial = 10;

  constructor(setting: Setting) {
    this.setting = setting;
    this.model = new Model(setting.layout, setting.scripts);
  }

  get isAtEnd() {
    return this.screen.page === lastPage(this.setting.layout);
  }

  /** No two answers are alike, so each can be traced to the step that gave it. */
  nextSerial() {
    return ++this.serial;
  }

  async start() {
    this.recordCount = (await this.setting.server.submissions(this.setting.layout)).length;
    await this.openTab('1');
  }

  read() {
    return this.tab.run(readScreen, this.setting.scripts);
  }

  /** Waits for a screen that passes `verify`, while nothing is on the line. */
  private async settle(verify: (screen: Screen) => void) {
    this.screen = await vi.waitFor(async () => {
      const screen = await this.read();
      expect({ isBusy: screen.isBusy, requests: this.setting.line.carrying }).toEqual({
        isBusy: false,
        requests: 0,
      });
      verify(screen);
      return screen;
    }, PATIENCE);
    const { entries, currentIndex } = await this.tab.history();
    this.places.set(entries[currentIndex]!.id, this.model.place);
    const [back, forward] = [-1, 1].map((step) => entries[currentIndex + step]?.id);
    const known = (id?: number) => (this.places.has(id!) ? id : undefined);
    this.neighbours = { back: known(back), forward: known(forward) };
    expect(this.tab.heard.errors, 'uncaught errors').toEqual([]);
  }

  private async newRecords() {
    const records = (await this.setting.server.submissions(this.setting.layout)).slice(this.recordCount);
    this.recordCount += records.length;
    return records.map(storedAnswers);
  }

  /** After anything but a Submit: the screen is as the model says, and nothing was stored. */
  async check(expected: Partial<Screen> = { kind: 'form' }) {
    await this.settle((screen) => {
      expect(screen).toMatchObject(expected);
      expect(screen.kind).not.toBe('unknown');
      if (screen.kind === 'thanks') expect(this.model.hasStored, 'thanked for something').toBe(true);
      if (screen.kind === 'form') this.model.see(screen);
    });
    expect(await this.newRecords(), 'stored with no Submit').toEqual([]);
  }

  /** After a Submit: what was stored is what was shown, and the person is thanked or keeps the answers. */
  async checkSubmit() {
    const isCut = !!this.setting.line.loses;
    await this.settle(({ kind, problem }) => {
      if (!problem) expect(kind).toBe(isCut ? 'failure' : 'thanks');
    });
    const wasSentBefore = this.model.hasStored;
    for (const record of await this.newRecords()) this.model.store(record);
    const { kind, problem } = this.screen;
    if (kind === 'thanks') return this.model.thank();
    if (kind === 'failure') return void this.unfinished.add(this.model.place);
    if (!isCut && !wasSentBefore && !this.model.mayLackName)
      throw new Error(`A good Submit was refused: ${problem}`);
    this.model.see(this.screen);
  }

  async openLink(participant: string) {
    const { line, layout } = this.setting;
    await this.tab.open(`${line.url}/f/${layout}?participant=${participant}`);
    this.model.openLink(this.tabs.indexOf(this.tab), participant);
    await this.check();
  }

  private async leaveTab() {
    if (this.setting.scripts && this.tab && this.screen.kind === 'form')
      await this.tab.run((ms) => new Promise((resolve) => setTimeout(resolve, ms)), TAB_CHANGE_MS);
  }

  async openTab(participant: string) {
    await this.leaveTab();
    this.tabs.push((this.tab = await openTab(this.setting.context)));
    await this.openLink(participant);
  }

  async changeTab() {
    await this.leaveTab();
    this.tab = this.tabs.find((other) => other !== this.tab)!;
    await this.tab.show();
    const { entries, currentIndex } = await this.tab.history();
    this.model.returnTo(this.places.get(entries[currentIndex]!.id)!);
    await this.check({});
  }

  async travel(entry: number) {
    await this.tab.goTo(entry);
    this.model.travelTo(this.places.get(entry)!);
    await this.check({});
  }

  /** On the browser's own page, this is the person agreeing to post again. */
  async reload() {
    await this.tab.reload();
    this.model.reload();
    if (this.unfinished.delete(this.model.place)) return this.checkSubmit();
    await this.check({});
    expect(this.screen.kind, 'after a reload').not.toBe('failure');
  }

  async leaveSite() {
    await this.tab.open(`${this.setting.line.url}/elsewhere.html`);
    this.model.place = { ...this.model.place };
    await this.check({ kind: 'elsewhere' });
  }

  /** A button where the page's script thanked the person, and otherwise a link, which has an identity of its own. */
  async startNewResponse() {
    const link = await this.tab.run(
      () => document.querySelector<HTMLAnchorElement>('.aw-thanks > a')?.search,
    );
    const click = () => this.tab.click('.aw-thanks > :is(a, button)');
    await (link === undefined ? click() : this.tab.leaveBy(click));
    const { tab, participant } = this.model.place;
    this.model.openLink(
      tab,
      link === undefined ? participant : (new URLSearchParams(link).get('participant') ?? ''),
    );
    if (link === undefined) this.model.allowBlank();
    await this.check();
  }

  async answer(name: string, value: string) {
    this.model.change((answers) => ({ ...answers, [name]: value }));
    await this.check();
  }

  async type(name: string, text: string) {
    await this.tab.click(`[name="${name}"]`);
    await this.tab.keyboard.press('Control+a');
    await this.tab.keyboard.insertText(text);
  }

  async chooseFile(stem = 'cv') {
    const name = `${stem.padEnd(this.nextSerial() % 20, '-')}${this.serial}.txt`;
    writeFiles(this.folder, { [name]: name });
    await this.tab.chooseFile(join(this.folder, name));
    return name;
  }

  /** With scripts off, every button loads a page. `meanwhile` runs before that page is awaited. */
  async press(
    selector: string,
    {
      edit,
      leaves = !this.setting.scripts,
      meanwhile,
    }: {
      edit?: (answers: Answers) => Answers;
      leaves?: boolean;
      meanwhile?: (clickAgain: () => Promise<unknown>) => Promise<unknown>;
    } = {},
  ) {
    this.model.press(edit);
    const click = () => this.tab.click(selector).then(meanwhile);
    await (leaves ? this.tab.leaveBy(click) : click());
  }
}
