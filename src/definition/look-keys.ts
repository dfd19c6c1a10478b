/** The keys that say how a form looks. */
import type { Text } from '../engine/form.ts';
import type { DescribedPicture, Look, ThemeName } from '../engine/look.ts';
import { contrast, passingShade, ratioInWords, SHAPE_CONTRAST, solidColour } from '../look/accent.ts';
import { schemesOf, themeOf, THEMES } from '../look/themes.ts';
import { code } from '../syntax/phrases.ts';
import { byLocale, words } from '../syntax/readers/author-text.ts';
import { mapOf, settingsOf, type Keys } from '../syntax/readers/keys.ts';
import { picture } from '../syntax/readers/picture.ts';
import { ANY_SCALAR, editedAs, oneOf, scalar, text, type ValueReader } from '../syntax/readers/values.ts';
import type { Report } from '../syntax/report.ts';

export interface WrittenLook extends Omit<Look<Text>, 'theme'> {
  theme?: ThemeName | 'standard';
}

const themeLabels = Object.fromEntries(Object.entries(THEMES).map(([name, { label }]) => [name, label]));

const theme = oneOf(themeLabels as Record<keyof typeof THEMES, string>, 'theme', {
  default: 'standard',
  light: 'standard',
  dark: 'night',
  minimal: 'plain',
});

const colour = scalar(ANY_SCALAR, (typed, refuse, name) => {
  const fix = `use a solid colour as CSS writes it, such as ${code("'#0b6b4f'")} with its quotes, or \`teal\``;
  return solidColour(typed) ?? refuse(`${name} cannot be ${code(typed)}`, fix);
});

/** A picture alone, or with the words that stand for it. */
function describedPicture(noun: string, altHint: string): ValueReader<DescribedPicture<Text>> {
  const keys: Keys<DescribedPicture<Text>> = {
    image: {
      value: picture,
      description: 'A file beside the definition, an https:// address or a path of the site.',
      label: 'Picture',
      hint: '',
      requiredAs: `${noun}.png`,
    },
    alt: {
      // A logo says a name, which is the same in every language.
      value: noun === 'logo' ? byLocale(text, { mayStayPlain: true }) : words,
      description: 'What a screen reader says in its place. Without it, the picture is decoration.',
      label: 'In words',
      hint: altHint,
      needs: 'image',
    },
  };
  const synonyms = { src: 'image', file: 'image', url: 'image', label: 'alt' };
  const whole = mapOf({ noun, keys, synonyms }, `{ image: ${noun}.png, alt: … }`);
  return {
    schema: { anyOf: [picture.schema, whole.schema] },
    control: { kind: 'keys', settings: settingsOf(keys), mainKey: 'image' },
    read(node, report, name) {
      const read =
        node.kind === 'text' ? { image: picture.read(node, report, name) } : whole.read(node, report, name);
      return read?.image ? (read as DescribedPicture<Text>) : null;
    },
  };
}

export const lookKeys: Keys<WrittenLook> = {
  theme: {
    value: editedAs({ kind: 'theme' }, theme),
    description: 'A ready theme: its type, shapes and colours.',
    label: 'Theme',
    hint: '',
    section: 'Look',
  },
  accent: {
    value: editedAs({ kind: 'colour' }, colour),
    description:
      'The colour of buttons, links and chosen options. Its shades for text and dark mode are derived.',
    label: 'Accent colour',
    hint: 'For buttons, links and chosen options.',
    section: 'Look',
  },
  logo: {
    value: describedPicture('logo', 'For people who cannot see it: usually your organisation’s name.'),
    description: 'A small picture above the title.',
    label: 'Logo',
    hint: 'Shown above the title.',
    section: 'Look',
  },
  cover: {
    value: describedPicture('cover', 'For people who cannot see it. Leave it empty if it only decorates.'),
    description: 'A wide picture across the top, which is also the preview of a shared link.',
    label: 'Cover',
    hint: 'Shown across the top, and where the link is shared. About 1500 × 500 pixels suits it.',
    section: 'Look',
  },
};

function checkContrast({ accent, theme: name }: Look<Text>, written: WrittenLook, report: Report): void {
  const chosen = themeOf(name);
  const passing = accent && passingShade(accent, chosen);
  if (!passing) return;
  const scheme = schemesOf(chosen)[0]!;
  const ratio = contrast(accent, chosen[scheme].surface);
  const [fault, shade] = scheme === 'light' ? ['pale', 'darker'] : ['dark', 'lighter'];
  report.warn(
    report.placeOf(written, 'accent'),
    `the accent ${code(accent)} is too ${fault} to see on the page (its contrast is ${ratioInWords(ratio)}, under ${SHAPE_CONTRAST}:1), so links and marks get a ${shade} shade`,
    `use ${code(passing)}, which passes, or another ${shade} colour`,
  );
}

export function lookOf(written: WrittenLook, report: Report): Look<Text> {
  const { theme: name, accent, logo, cover } = written;
  const look = { theme: name === 'standard' ? undefined : name, accent, logo, cover };
  checkContrast(look, written, report);
  return look;
}
