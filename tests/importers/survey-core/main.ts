/** `node tests/importers/survey-core/main.ts survey.json`: compares any surveys with their imports. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { compareWithOriginal } from './compare.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '50' },
    seed: { type: 'string', default: '1' },
    answers: { type: 'boolean' },
  },
});
if (positionals.length === 0) throw new Error('Name one or more SurveyJS files.');

for (const file of positionals) {
  const survey = JSON.parse(new TextDecoder().decode(readFileSync(file))) as object;
  const { compared, reported, unreported } = compareWithOriginal(
    survey,
    Number(values.runs),
    Number(values.seed),
  );
  const counts = Object.entries(compared).map(([aspect, count]) => `${count} ${aspect}`);
  console.log(`${file}: compared ${counts.join(', ')}`);
  for (const [cause, same] of Map.groupBy(reported, (each) => each.cause))
    console.log(`  In the report, ${same.length}: ${cause!}`);
  for (const { aspect, path, original, imported, input } of unreported) {
    console.log(
      `  NOT REPORTED: ${path}, ${aspect}: ${JSON.stringify(original)} in SurveyJS, ${JSON.stringify(imported)} here`,
    );
    if (values.answers) console.log(`    ${JSON.stringify(input)}`);
    process.exitCode = 1;
  }
}
