import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { SCHEMES, THEMES, type Theme } from '../../../look/themes.ts';
import { useFault, write, type InputProps } from '../settings/context.ts';
import { Group } from '../settings/frame.tsx';
import { scalarOf } from '../settings/written.ts';
import { show } from '../state.ts';
import { Button } from '../ui/button.tsx';

/** The theme's colours, for the thumbnail's styles. */
function coloursOf(theme: Theme): Record<string, string> {
  const [light, dark] = SCHEMES.map((scheme) => theme[theme.isAlwaysDark ? 'dark' : scheme]);
  const names = ['accent', 'text', 'surface', 'border'] as const;
  return Object.fromEntries(
    names.map((name) => [`--look-${name}`, `light-dark(${light![name]},${dark![name]})`]),
  );
}

export function ThemePicker({ at, label, hint }: InputProps): VNode {
  const group = useId();
  const chosen = scalarOf(at.value).toLowerCase() || 'standard';
  return (
    <Group label={label} hint={hint} fault={useFault(at.path)}>
      <div class="k-themes">
        {Object.entries(THEMES).map(([name, theme]) => (
          <label key={name}>
            <span class="k-thumbnail" data-look={name} style={coloursOf(theme)} aria-hidden="true">
              <span>
                <b>Aa</b>
                <i />
                <i />
              </span>
            </span>
            <span>
              <input
                type="radio"
                name={group}
                checked={name === chosen}
                onChange={() => write(at, name === 'standard' ? undefined : name)}
              />
              {theme.label}
            </span>
            <small>{theme.description}</small>
          </label>
        ))}
      </div>
      <Button label="See it in the preview" onClick={() => show({ pane: 'preview', isPaneOpen: true })} />
    </Group>
  );
}
