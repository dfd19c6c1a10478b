import { blankQuestionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import {
  editedAs,
  flag,
  listOf,
  scalar,
  wholeNumber,
  type ValueReader,
} from '../../syntax/readers/values.ts';
import { code } from '../../syntax/phrases.ts';
import { LIMITS } from '../../engine/limits.ts';
import { choicesOf } from '../../syntax/readers/control.ts';
import { bytesIn } from '../../syntax/readers/sizes.ts';

const MAX_TYPES = 100;

const fileTypes: ValueReader<string[]> = scalar({ type: 'string' }, (typed, refuse) => {
  const types = typed
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
  return types.flatMap((type) => {
    if (/^[a-z]+\/(\*|[\w.+-]+)$/.test(type)) return type;
    const family = /^(image|audio|video)s?$/.exec(type)?.[1];
    const extension = /^(?:\*?\.)?([\w+-]+(?:\.[\w+-]+)*)$/.exec(type)?.[1];
    if (extension && !family) return `.${extension}`;
    const fix = family
      ? `did you mean \`${family}/*\`?`
      : 'use an extension such as `.pdf`, or a media type such as `image/*`';
    refuse(`${code(type)} is not a type of file`, fix);
    return [];
  });
});

const typeList = listOf(fileTypes, 'file type', { min: 1, max: MAX_TYPES });

const COMMON_TYPES = choicesOf({
  'image/*': 'Images',
  '.pdf': 'PDF',
  '.doc .docx .odt': 'Documents',
  '.csv .xls .xlsx .ods': 'Spreadsheets',
  'audio/*': 'Audio',
  'video/*': 'Video',
});

const accept: ValueReader<string[]> = {
  schema: { anyOf: [fileTypes.schema, typeList.schema] },
  control: { kind: 'fileTypes', groups: COMMON_TYPES },
  read(node, report, name) {
    const types = (node.kind === 'text' ? fileTypes : typeList).read(node, report, name)?.flat();
    return types?.length ? [...new Set(types)] : null;
  },
};

const size: ValueReader<number> = scalar({ type: ['string', 'integer'] }, (typed, refuse, name) => {
  const bytes = bytesIn(typed);
  if (!(bytes >= 1))
    return refuse(`${name} cannot be ${code(typed)}`, 'write a size such as `500 kB` or `2.5 MB`');
  if (bytes <= LIMITS.fileBytes) return bytes;
  return refuse(`${name} cannot be ${code(typed)}`, `keep to the limit of ${LIMITS.fileBytes / 1e6} MB`);
});

export const file: DefinitionOf<'file'> = {
  description: 'An uploaded file, or several.',
  card: {
    name: 'File upload',
    category: 'Files',
    icon: 'M12 16V4M7 9l5-5 5 5M4 15v5h16v-5',
    starter: { label: 'Upload a file' },
    searchWords: 'picture image photo camera document attachment',
  },
  synonyms: ['upload'],
  keys: {
    ...blankQuestionKeys,
    accept: {
      value: accept,
      description: 'Extensions and media types, such as `[.pdf, image/*]`.',
      label: 'Types of file',
      hint: 'With none chosen, any file is taken.',
    },
    maxSize: {
      value: editedAs({ kind: 'size' }, size),
      description: `The size of one file, by default ${LIMITS.defaultFileBytes / 1e6} MB.`,
      label: 'Largest file',
      hint: `Up to ${LIMITS.fileBytes / 1e6} MB.`,
      unset: `${LIMITS.defaultFileBytes / 1e6} MB`,
    },
    multiple: {
      value: flag,
      description: 'Whether the answer is a list of files.',
      label: 'Allow several files',
      hint: '',
    },
    max: {
      value: wholeNumber(1, LIMITS.files),
      description: `With \`multiple\`, the most files, by default ${LIMITS.defaultFiles}.`,
      label: 'Most files',
      hint: '',
      unset: `${LIMITS.defaultFiles}`,
      needs: 'multiple',
    },
  },
  defaults: { maxSize: LIMITS.defaultFileBytes },
  check(field, report) {
    const { maxSize = Infinity } = field;
    if (maxSize < 100) {
      const fix = `if you meant more, add a unit, such as \`${maxSize} MB\``;
      report.warn(report.placeOf(field, 'maxSize'), `\`maxSize\` is only ${maxSize} bytes`, fix);
    }
    if (field.multiple) field.max ??= LIMITS.defaultFiles;
    else if (field.max === 1) delete field.max;
    else if (field.max) {
      const message = '`max` counts files, and this field takes one';
      report.error(report.placeOf(field, 'max'), message, 'add `multiple: true`');
    }
  },
};
