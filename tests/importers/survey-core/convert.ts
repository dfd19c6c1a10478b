import { readDefinition } from '../../../src/definition/read.ts';
import { importSurveyJs } from '../../../src/importers/surveyjs/index.ts';
import { writeDefinition } from '../../../src/importers/write.ts';
import { filesIn } from '../../../src/syntax/referred-files.ts';

export function convert(json: unknown) {
  const imported = importSurveyJs(Buffer.from(JSON.stringify(json)), 'trial');
  const written = writeDefinition(imported);
  const { definition } = readDefinition(written.text, 'trial.yaml', undefined, filesIn(written.files));
  return { ...imported, ...written, definition: definition! };
}

export type Converted = ReturnType<typeof convert>;
