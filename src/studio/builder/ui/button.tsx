import type { ButtonHTMLAttributes, VNode } from 'preact';
import { Icon } from './icon.tsx';

export interface ButtonProps extends Omit<ButtonHTMLAttributes, 'class' | 'icon' | 'label'> {
  label: string;
  icon?: string;
  /** The label is then its name and its tooltip. */
  iconOnly?: boolean;
  kind?: 'primary' | 'quiet' | 'danger';
  class?: string;
}

export function Button({ label, icon, iconOnly, kind, class: more, ...rest }: ButtonProps): VNode {
  const classes = ['b-button', iconOnly && 'b-icon-only', kind ?? (iconOnly && 'quiet'), more];
  const name = iconOnly ? label : undefined;
  return (
    <button type="button" class={classes.filter(Boolean).join(' ')} aria-label={name} title={name} {...rest}>
      {icon && <Icon name={icon} />}
      {!iconOnly && <span>{label}</span>}
    </button>
  );
}
