/** A file's structure, with aliases resolved. Every scalar is text: its key decides what it means. */
export type Node = TextNode | ListNode | MapNode;

export interface TextNode {
  kind: 'text';
  text: string;
  /** The scalar's span in the source, quotes included. */
  offset: number;
  end: number;
  /** Written without quotes or a block indicator, so that YAML's punctuation can cut it short. */
  plain: boolean;
}

export interface ListNode {
  kind: 'list';
  offset: number;
  items: Node[];
}

export interface MapNode {
  kind: 'map';
  offset: number;
  entries: Map<string, MapEntry>;
}

export interface MapEntry {
  key: TextNode;
  value: Node;
}

export function isBlankNode(node: Node): boolean {
  return node.kind === 'text' && node.text.trim() === '';
}
