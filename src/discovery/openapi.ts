import { hash } from 'node:crypto';
import type { AnswerTypes } from '../engine/answer-type.ts';
import { flatten, isRepeat, type Field, type Form } from '../engine/form.ts';
import { hasStarts } from '../engine/outcome.ts';
import { hasPlaces } from '../engine/vacancies.ts';
import { isFileField } from '../fields/file/accept.ts';
import type { Traits } from '../fields/traits.ts';
import { FIELD_TYPES } from '../fields/types.ts';
import { localise } from '../i18n/localise.ts';
import { takesFiles } from '../intake/uploads/file-fields.ts';
import { linkedForm } from '../render/links.ts';
import { asciiName, intakeUrl, PATHS, routeUrl, type Addressing } from '../config/urls.ts';
import { formSchema } from '../tools/describe.ts';
import type { SiteContext } from '../config/site.ts';
import * as parts from './openapi-components.ts';
import { laterPaths, responsePaths, startPaths } from './openapi-life.ts';
import { publicForms } from './public-forms.ts';
import { optionPaths } from './openapi-options.ts';

const { json, problems, query, ref } = parts;

/** What is sent may differ from what is stored, as an upload's id does from the file's reference. */
const SENT_TYPES: AnswerTypes = Object.fromEntries(
  Object.entries<Traits>(FIELD_TYPES).map(([name, traits]) => {
    const { answer } = traits;
    if (!answer) return [name, answer];
    return [name, { ...answer, schema: (field) => traits.sentSchema?.(field) ?? answer.schema(field) }];
  }),
);

const BY_KEY = [{ bearer: [] }, { formKey: [] }];

const schemaName = (form: Form): string => `Answers.${asciiName(form)}`;

function submission(schema: object, further: string[]): object {
  const names = ['IdempotencyKey', 'Channel', 'Version', 'Locale', ...further];
  const receipt = ref('schemas', 'Receipt');
  return {
    parameters: names.map((name) => ref('parameters', name)),
    requestBody: { required: true, ...json('The answers of every page, by field key.', schema) },
    responses: {
      200: json('The same Idempotency-Key and answers as before; `id` is the first.', receipt),
      201: json('Stored durably. Read `outcome`, since only `complete` has a place.', receipt),
      ...problems(400, 401, 403, 409, 413, 422, 429, 503),
    },
  };
}

function filePaths(fields: Field[]): string[] {
  return flatten(fields).flatMap((field) => {
    if (isRepeat(field)) return filePaths(field.fields).map((path) => `${field.key}[0].${path}`);
    return isFileField(field) ? field.key : [];
  });
}

function withdrawal(form: Form): object {
  return {
    operationId: `withdraw.${asciiName(form)}`,
    summary: `Take back an upload: ${form.name}`,
    parameters: [query('id', 'The upload’s id.', { type: 'string' }, true)],
    responses: {
      204: { description: 'The file is gone, unless a submission has claimed it.' },
      ...problems(400, 401, 403, 429, 503),
    },
  };
}

function upload(form: Form): object {
  const examples = filePaths(form.pages.flatMap((page) => page.fields));
  return {
    operationId: `upload.${asciiName(form)}`,
    summary: `Upload a file: ${form.name}`,
    description: 'Send each file ahead of the submission, and give its `id` as the field’s answer.',
    parameters: [
      query('field', 'The path of a file field.', { type: 'string', examples }, true),
      query('name', 'The file’s name, with its extension.', { type: 'string' }, true),
    ],
    requestBody: { required: true, content: { 'application/octet-stream': {} } },
    responses: {
      201: json('The file is stored.', ref('schemas', 'Upload')),
      ...problems(400, 401, 403, 413, 429, 503),
    },
  };
}

function formPaths(addressing: Addressing, form: Form): object {
  const post = {
    operationId: `submit.${asciiName(form)}`,
    summary: `Submit: ${form.name}`,
    description: form.description,
    ...submission(ref('schemas', schemaName(form)), [
      ...(hasStarts(form) ? ['Start', 'Seed'] : []),
      ...(form.resume ? ['Resume'] : []),
    ]),
  };
  const get = {
    operationId: `status.${asciiName(form)}`,
    summary: `Ask whether it is open${hasPlaces(form) ? ', and what is left' : ''}: ${form.name}`,
    parameters: [ref('parameters', 'Locale')],
    responses: { 200: json('Whether it takes answers.', ref('schemas', 'Status')), ...problems(401, 503) },
  };
  const uploads = takesFiles(form) && { post: upload(form), delete: withdrawal(form) };
  return {
    [intakeUrl(addressing, form, 'page')]: { post },
    [intakeUrl(addressing, form, 'status')]: { get },
    ...(hasStarts(form) && startPaths(addressing, form)),
    ...optionPaths(addressing, form),
    ...(form.resume && laterPaths(addressing, form)),
    ...(uploads && { [intakeUrl(addressing, form, 'upload')]: uploads }),
  };
}

function keyedPaths(addressing: Addressing): object {
  const post = {
    operationId: 'submit',
    summary: 'Submit to the form that the key names',
    security: BY_KEY,
    ...submission({ type: 'object', additionalProperties: true }, ['Start', 'Seed', 'Resume']),
  };
  const get = {
    operationId: 'describe',
    summary: 'Get the fields, conditions and schema of the form that the key names',
    security: BY_KEY,
    parameters: [ref('parameters', 'Locale')],
    responses: { 200: json('The form.', ref('schemas', 'Description')), ...problems(401) },
  };
  return {
    [routeUrl(addressing, PATHS.submit)]: { post },
    [routeUrl(addressing, PATHS.describe)]: { get },
  };
}

function openApiDocument({ site, catalogue }: SiteContext, origin: string): object {
  const forms = publicForms(catalogue).map((definition) => localise(definition).form);
  // The base is part of the server's address.
  const addressing = { base: '', trailingSlash: site.trailingSlash };
  const answers = forms.map((form): [string, object] => [
    schemaName(form),
    { title: form.name, ...formSchema(SENT_TYPES, form) },
  ]);
  const paths = forms.flatMap((form) => Object.entries(formPaths(addressing, linkedForm(site, form))));
  return {
    openapi: '3.1.0',
    info: {
      title: 'Forms',
      version: hash('sha256', forms.map((form) => form.version).join()).slice(0, 12),
      description:
        'A schema requires only what is always required; `describe` gives the conditions of the rest. ' +
        'Answers may also be URL-encoded or multipart, with names such as `guests[0].name`.',
    },
    servers: [{ url: origin + site.base || '/' }],
    security: [],
    paths: {
      ...Object.fromEntries(paths),
      ...keyedPaths(addressing),
      ...(forms.some(({ editable }) => editable) && responsePaths(addressing)),
    },
    components: {
      schemas: { ...Object.fromEntries(answers), ...parts.SCHEMAS },
      responses: parts.RESPONSES,
      parameters: parts.PARAMETERS,
      securitySchemes: parts.SECURITY_SCHEMES,
    },
  };
}

const texts = new WeakMap<object, string>();

/** Made once for each set of live forms. With no public address, the server's is relative to the document. */
export function openApiText(context: SiteContext, publicUrl = ''): string {
  const forms = context.catalogue.all();
  if (!texts.has(forms)) texts.set(forms, JSON.stringify(openApiDocument(context, publicUrl)));
  return texts.get(forms)!;
}
