import type { Target } from '../run.ts';
import { bodies } from './bodies.ts';
import { definitions } from './definitions.ts';
import { expressions } from './expressions.ts';
import { paths } from './paths.ts';
import { surveyjs } from './surveyjs.ts';
import { tools } from './tools.ts';
import { xlsform } from './xlsform.ts';

export const TARGETS = new Map<string, Target>(
  Object.entries({
    json: bodies('json'),
    urlencoded: bodies('urlencoded'),
    multipart: bodies('multipart'),
    paths,
    expressions,
    definitions,
    tools,
    surveyjs,
    xlsform,
  }),
);
