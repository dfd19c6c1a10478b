import { Component, h, type ComponentType, type FunctionComponent, type VNode } from 'preact';

/** A path is made anew each time, so lists are compared by their items. */
function isSame(one: unknown, other: unknown): boolean {
  if (!Array.isArray(one) || !Array.isArray(other)) return one === other;
  return one === other || (one.length === other.length && one.every((item, index) => item === other[index]));
}

/** Draws again only for other props. Preact's own `memo` comes with React's quirks for the whole page. */
export function memo<Props extends object>(inner: FunctionComponent<Props>): ComponentType<Props> {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props): boolean {
      const props: Props = this.props;
      for (const name in next) if (!isSame(next[name], props[name])) return true;
      return false;
    }

    render(props: Props): VNode<Props> {
      return h(inner, props);
    }
  };
}
