import { deepStrictEqual } from 'node:assert';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { readDefinition } from '../../src/definition/read.ts';
import type { Input } from '../../src/engine/input.ts';
import { localise } from '../../src/i18n/localise.ts';
import { judgePost } from '../../src/intake/accept.ts';
import type { Post } from '../../src/intake/post.ts';
import { installPeers, PEERS, versionOf } from '../peers/install.ts';
import { surveyJsModel } from '../peers/surveyjs.ts';
import type { Result } from '../support/result.ts';
import { inRounds, rowOf } from '../support/rounds.ts';
import { ANSWERS, HANDLE, readFixture } from '../support/submit.ts';
import { productSurvey } from '../support/surveys.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';

const ROUNDS = 5;
const ROUND_MS = 2000;

/** Tells whether a response is valid. */
type Validate = (response: Input) => boolean;

/** A blank required answer, a number out of range, a bad address, and one that only a condition shows. */
const FAULTS = [{ fullName: '' }, { age: 7 }, { email: 'sample' }, { contactEmail: 'sample' }];
/** The last fault again, in a question that is now hidden. */
const HIDDEN_FAULT = { contact: 'No', contactEmail: 'sample' };

export default async function measureValidations(): Promise<Result> {
  const contenders = { peer: await surveyCore(), own: askwell() };
  for (const [name, validate] of Object.entries(contenders)) {
    const verdicts = [...FAULTS, HIDDEN_FAULT, {}].map((change) => validate({ ...ANSWERS, ...change }));
    deepStrictEqual({ [name]: verdicts }, { [name]: [...FAULTS.map(() => false), true, true] });
  }
  const { peer, own } = await inRounds(ROUNDS, {
    peer: () => perSecond(contenders.peer),
    own: () => perSecond(contenders.own),
  });
  return {
    description: `validations a second of the 20-question response, with logic, on one thread, in ${ROUNDS} interleaved rounds.`,
    rows: [
      rowOf(`survey-core ${versionOf('survey-core')}, reused model`, peer!),
      rowOf('Askwell', own!, peer),
    ],
  };
}

function askwell(): Validate {
  const file = `${HANDLE}.yaml`;
  const post = { localised: localise(readDefinition(readFixture(file), file).definition!) } as Post;
  return (input) => judgePost(post, { input, faults: [] }, SERVER_ENGINE).faults.length === 0;
}

async function surveyCore(): Promise<Validate> {
  await installPeers();
  const { Model } = createRequire(join(PEERS, 'package.json'))('survey-core');
  const model = new Model(surveyJsModel(productSurvey(1)));
  return (response) => {
    model.data = response;
    return model.validate(false);
  };
}

/** Reads the clock once a batch, since that costs a fair part of a validation. */
function perSecond(validate: Validate): number {
  const start = performance.now();
  let count = 0;
  while (performance.now() - start < ROUND_MS) {
    for (const end = count + 20; count < end; count++) {
      if (!validate(ANSWERS)) throw new Error('The valid response was refused.');
    }
  }
  return count / ((performance.now() - start) / 1000);
}
