import type { VNode } from 'preact';
import { contrast, passingShade, ratioInWords, shadesOf, solidColour } from '../../../look/accent.ts';
import { schemesOf, THEMES, type Scheme, type Theme } from '../../../look/themes.ts';
import { own } from '../../../engine/submission.ts';
import { useFault, write, writeTyped, type InputProps } from '../settings/context.ts';
import { scalarOf } from '../settings/written.ts';
import { useValue } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { TextInput } from '../ui/text-input.tsx';

const SCHEME_NAMES: Record<Scheme, string> = { light: 'Light', dark: 'Dark' };

/** A button and a link, as a visitor will get them. */
function Sample({ accent, theme, scheme }: { accent?: string; theme: Theme; scheme: Scheme }): VNode {
  const { surface, muted, accent: usual } = theme[scheme];
  const { ink, fill, onFill } = shadesOf(accent ?? usual, theme, scheme);
  return (
    <p class="k-sample" style={{ background: surface, color: muted }}>
      <b style={{ background: fill, color: onFill }} aria-hidden="true">
        Submit
      </b>
      <u style={{ color: ink }} aria-hidden="true">
        A link
      </u>
      <small>
        {SCHEME_NAMES[scheme]}: {ink}, contrast {ratioInWords(contrast(ink, surface))}
      </small>
    </p>
  );
}

export function ColourInput({ at, label, hint }: InputProps): VNode {
  const theme =
    own(THEMES as Record<string, Theme>, scalarOf(useValue(['theme'])).toLowerCase()) ?? THEMES.standard;
  const schemes = schemesOf(theme);
  const written = scalarOf(at.value);
  const accent = solidColour(written);
  const passing = accent && passingShade(accent, theme);
  return (
    <div class="k-colour">
      <div>
        <TextInput
          label={label}
          hint={hint}
          isCode
          value={written}
          onCommit={(typed) => writeTyped(at, typed.trim())}
          placeholder="The theme’s own"
          error={useFault(at.path)}
        />
        <input
          type="color"
          aria-label={`Pick the ${label.toLowerCase()}`}
          value={accent ?? theme[schemes[0]!].accent}
          onInput={({ currentTarget }) => writeTyped(at, currentTarget.value)}
        />
      </div>
      <div class="k-samples">
        {schemes.map((scheme) => (
          <Sample key={scheme} accent={accent} theme={theme} scheme={scheme} />
        ))}
      </div>
      {passing && (
        <Button
          label={`Use ${passing}, which passes`}
          onClick={({ currentTarget }) => {
            // This button is about to go.
            currentTarget.parentElement!.querySelector('input')!.focus();
            write(at, passing);
          }}
        />
      )}
    </div>
  );
}
