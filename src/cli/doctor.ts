import { defineCommand } from 'citty';
import { parseAddress } from '../doctor/address.ts';
import { countFailures, diagnose } from '../doctor/diagnose.ts';
import { formatReport } from '../doctor/report.ts';
import { FLAG } from '../doctor/trial-token.ts';

const MAX_SECONDS = 300;

export default defineCommand({
  meta: { name: 'doctor', description: 'Say why a page would show no agent tools' },
  args: {
    url: { type: 'positional', required: true, description: 'The address of a page with a form' },
    'with-flag': { type: 'boolean', description: `Judge for a browser started with ${FLAG}` },
    timeout: { type: 'string', default: '10', valueHint: 'seconds', description: 'For each request' },
  },
  async run({ args }) {
    const seconds = Number(args.timeout);
    if (!(seconds > 0 && seconds <= MAX_SECONDS)) {
      throw new Error(`--timeout takes seconds, above 0 and up to ${MAX_SECONDS}, not "${args.timeout}".`);
    }
    const diagnosis = await diagnose(parseAddress(args.url), { seconds, withFlag: args['with-flag'] });
    console.log(formatReport(diagnosis));
    if (countFailures(diagnosis) > 0) process.exitCode = 1;
  },
});
