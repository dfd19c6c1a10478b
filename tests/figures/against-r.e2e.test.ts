// R shares no code with Askwell. It is given the answers, and what it prints is held against a summary of them.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outsideReader } from '../../scripts/launcher/outside-readers.mjs';
import { npsInterval, shareInterval, marginOfMean } from '../../src/results/summary/intervals.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { sqliteUrl } from '../store/fixtures.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { runOrThrow } from '../support/process.ts';
import { poll, storeOf } from './support.ts';

/** Base R has no interval for the score. This one is a Wald interval from R's own weighted variance. */
const PRELUDE = `
say <- function(...) cat(format(c(...), digits = 15), "\\n")
wilson <- function(count, base) 100 * suppressWarnings(prop.test(count, base, correct = FALSE))$conf.int
nps <- function(detractors, passives, promoters) {
  weights <- c(detractors, passives, promoters) + c(0.75, 1.5, 0.75)
  fit <- cov.wt(matrix(c(-1, 0, 1)), weights, method = "ML")
  100 * pmin(1, pmax(-1, qnorm(c(0.025, 0.975), fit$center, sqrt(fit$cov[1] / sum(weights)))))
}
`;

/** The numbers of each line that the script says. */
async function inR(script: string, files: Record<string, string> = {}) {
  const cwd = temporaryDirectory();
  writeFiles(cwd, { ...files, 'check.R': PRELUDE + script });
  const { stdout } = await runOrThrow(outsideReader('Rscript'), ['--vanilla', join(cwd, 'check.R')], { cwd });
  return stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
}

function expectNear(ours: number[], theirs: number[] | undefined, tolerance: number, what: string) {
  expect(ours, what).toHaveLength(theirs!.length);
  for (const [at, value] of ours.entries())
    expect(Math.abs(value - theirs![at]!), `${what}: ${ours} and ${theirs}`).toBeLessThanOrEqual(tolerance);
}

/** A percentage is rounded to one decimal. */
const ROUNDING = 0.05 + 1e-9;

test('intervals agree with R from one answer to a million, and at both ends', async () => {
  const bases = [1, 2, 3, 10, 29, 30, 1000, 1_000_000];
  const shares = bases.flatMap((base) => [0, 1, base >> 1, base - 1, base].map((count) => [count, base]));
  const scores = shares.flatMap(([count, base]) => [
    [count, 0, base - count],
    [0, count, base - count],
    [count >> 1, base - count, count - (count >> 1)],
  ]);
  const counts = [...bases.slice(1), 50_000_000];
  const lines = await inR(
    [
      ...shares.map((share) => `say(wilson(${share}))`),
      ...scores.map((score) => `say(nps(${score}))`),
      ...counts.map((count) => `say(qt(0.975, ${count - 1}))`),
    ].join('\n'),
  );
  for (const [count, base] of shares)
    expectNear(shareInterval(count, base), lines.shift(), ROUNDING, `${count} of ${base}`);
  for (const [low, middle, high] of scores)
    expectNear(
      npsInterval(high, low, low + middle + high),
      lines.shift(),
      ROUNDING,
      `${[low, middle, high]}`,
    );
  for (const count of counts)
    expectNear([marginOfMean(Math.sqrt(count), count)], lines.shift(), 1e-6, `t for ${count}`);
});

test('a split summary agrees with R, for everyone and for each group', async () => {
  const { add, summary } = await storeOf(
    sqliteUrl(),
    poll(
      'key: team, type: select, label: Team, options: [few, some, many]',
      'key: again, type: boolean, label: Again',
      'key: score, type: nps, label: Score',
      'key: spent, type: number, label: Spent',
      'key: serial, type: number, label: Serial',
      'key: top, type: ranking, label: Top, options: [a, b, c], max: 2',
    ),
  );
  const random = seededRandom('against R');
  const maybe = (value: unknown) => (random() < 0.85 ? value : undefined);
  // The large group has more different numbers than a group keeps, so its median takes a further pass.
  const rows = Object.entries({ few: 7, some: 40, many: 1500 }).flatMap(([team, size]) =>
    Array.from({ length: size }, (): any => ({
      team,
      again: maybe(random() < 0.3),
      score: maybe(Math.floor(11 * Math.sqrt(random()))),
      spent: maybe(Math.round(Math.exp(random() * 12)) / 100 - 5),
      serial: 1e9 + random(),
      top: [
        ['a', 'b'],
        ['b', 'a'],
        ['c', 'a'],
        ['b', 'c'],
      ][Math.floor(random() * 4)],
    })),
  );
  await add(JSON.parse(JSON.stringify(rows)));
  const csv = rows.map(({ top, ...row }) =>
    [...Object.values(row), ...top].map((cell) => cell ?? 'NA').join(),
  );
  const lines = await inR(
    `all <- read.csv("rows.csv", header = FALSE,
       col.names = c("team", "again", "score", "spent", "serial", "first", "second"))
     for (d in c(list(all), split(all, all$team)[c("few", "some", "many")])) {
       yes <- sum(d$again == "true", na.rm = TRUE)
       say(100 * yes / nrow(d), wilson(yes, nrow(d)))
       kinds <- as.vector(table(cut(d$score, c(-1, 6, 8, 10))))
       say(100 * (kinds[3] - kinds[1]) / sum(kinds), nps(kinds[1], kinds[2], kinds[3]))
       for (x in lapply(d[c("score", "spent", "serial")], na.omit)) {
         say(length(x), min(x), max(x), median(x), mean(x), sum(x))
         say(sd(x))
         say(t.test(x - min(x))$conf.int + min(x))
       }
       points <- 2 * (d$first == "a") + (d$second == "a")
       say(mean(points), t.test(points)$conf.int)
     }`,
    { 'rows.csv': `${csv.join('\n')}\n` },
  );

  const { questions } = await summary({ by: 'team' });
  for (const [at, name] of ['everyone', 'few', 'some', 'many'].entries()) {
    const [, again, score, spent, serial, top] = questions.map((each) => (at ? each.groups[at - 1] : each));
    expectNear([again.bars[0].percent, ...again.bars[0].interval], lines.shift(), ROUNDING, name);
    expectNear([score.nps.score, ...score.nps.interval], lines.shift(), ROUNDING, name);
    for (const { statistics } of [score, spent, serial]) {
      const { count, min, max, median, mean, sum, deviation, interval, approximate } = statistics;
      const exact = lines.shift()!;
      for (const [place, value] of [count, min, max, median, mean, sum].entries())
        expectNear([value], [exact[place]!], Math.abs(value) * 1e-11, name);
      expectNear([deviation], lines.shift(), deviation * 1e-5, name);
      expectNear(interval, lines.shift(), (interval[1] - interval[0]) / 2000, name);
      expect(approximate).toBeUndefined();
    }
    const { points, interval } = top.options.find(({ value }) => value === 'a');
    expectNear([points, ...interval], lines.shift(), 0.005, name);
  }
  expect(lines).toEqual([]);
});
