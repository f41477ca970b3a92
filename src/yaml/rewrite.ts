import type { Document, Node as YamlNode, Scalar as YamlScalar } from 'yaml';
import type { Address } from '../tree/dotted-path.ts';
import { field, itemsOf, type Node, type Scalar } from '../tree/node.ts';
import { plainType } from '../tree/plain-type.ts';
import { outputStyle } from './string-style.ts';
import { TEXT_ONLY, yamlPackage } from './yaml-package.ts';

const YAML_STYLES = {
  plain: 'PLAIN',
  single: 'QUOTE_SINGLE',
  double: 'QUOTE_DOUBLE',
  literal: 'BLOCK_LITERAL',
  folded: 'BLOCK_FOLDED',
} as const;

const LAYOUT = {
  indentSeq: false,
  lineWidth: 0,
  flowCollectionPadding: false,
  doubleQuotedMinMultiLineLength: Infinity,
  directives: false,
};

/**
 * Brings YAML text in line with a changed tree, laid out as Kustomize lays out YAML inside a
 * string: comments, order and quotes stay, while indents and blank lines do not.
 */
export function rewriteYaml(before: Node, after: Node): string {
  const yaml = yamlPackage();
  const [document = new yaml.Document()] = yaml.parseAllDocuments(before.source.text, TEXT_ONLY);
  applyChanges(document, [], before, after);
  yaml.visit(document, {
    Node(_, node) {
      node.spaceBefore = false;
    },
  });
  return document.toString(LAYOUT).trim();
}

function applyChanges(document: Document, address: Address, before: Node | undefined, after: Node): void {
  if (before === after) return;
  const written = document.getIn(address, true);
  const isEditedInPlace =
    before?.kind === after.kind && before.source === after.source && before.offset === after.offset;
  if (after.kind === 'scalar' && yamlPackage().isScalar(written)) {
    setScalar(written, after);
  } else if (isEditedInPlace && after.kind === 'map' && yamlPackage().isMap(written)) {
    for (const [key, value] of after.entries)
      applyChanges(document, [...address, key], field(before, key), value);
  } else if (isEditedInPlace && after.kind === 'list' && yamlPackage().isSeq(written)) {
    for (const [i, item] of after.items.entries())
      applyChanges(document, [...address, i], itemsOf(before)[i], item);
  } else {
    document.setIn(address, toYamlNode(after));
  }
}

function toYamlNode(node: Node): YamlNode {
  const yaml = yamlPackage();
  if (node.kind === 'scalar') return setScalar(new yaml.Scalar(''), node);
  const collection = node.kind === 'map' ? new yaml.YAMLMap() : new yaml.YAMLSeq();
  const children = node.kind === 'map' ? node.entries : node.items.entries();
  for (const [key, child] of children) collection.set(key, toYamlNode(child));
  collection.flow = node.flow;
  return collection;
}

function setScalar(target: YamlScalar, node: Scalar): YamlScalar {
  target.value = node.text;
  target.type = YAML_STYLES[styleAsWritten(node)];
  const isTyped = node.type !== 'string' && node.type !== 'untyped';
  if (isTyped && node.type !== plainType(node.text)) target.tag = `tag:yaml.org,2002:${node.type}`;
  return target;
}

/** The style that a scalar has when Kustomize writes its tree without going through JSON. */
export function styleAsWritten({ text, type, style }: Scalar): Scalar['style'] {
  if (style !== 'plain') return style;
  if (plainType(text) !== 'string') return type === 'string' ? 'double' : 'plain';
  const needed = outputStyle(text);
  // `yes` and `1:30` need quotes only in YAML 1.1.
  return needed === 'double' && /^[\w:.+-]+$/.test(text) ? 'plain' : needed;
}
