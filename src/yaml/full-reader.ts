import type { ParsedNode, YAMLMap } from 'yaml';
import { fail } from '../diagnostics/error.ts';
import type { Source } from '../diagnostics/source.ts';
import { listNode, scalar, type MapNode, type Node, type Origin } from '../tree/node.ts';
import { plainType } from '../tree/plain-type.ts';
import { Anchors, checkDepth, MapComposer, withTag } from './compose.ts';
import { refuseSyntax, TEMPLATE_HINT } from './syntax-error.ts';
import { styleOfParsed, TEXT_ONLY, yamlPackage } from './yaml-package.ts';

/** Reads one document with the whole YAML grammar, or reports what is wrong with it. */
export function readFull(source: Source, start: number, end: number): Node[] {
  const { contents, errors } = yamlPackage().parseDocument(source.text.slice(start, end), TEXT_ONLY);
  const [error] = errors;
  if (error)
    refuseSyntax(error, { source, offset: Math.min(start + error.pos[0], Math.max(start, end - 1)) }, start);
  return contents ? [new Converter(source, start).convert(contents, undefined, 0, 0)] : [];
}

class Converter {
  private readonly yaml = yamlPackage();
  private readonly anchors = new Anchors();
  private readonly source: Source;
  private readonly start: number;

  constructor(source: Source, start: number) {
    this.source = source;
    this.start = start;
  }

  /** A value that is left out has no place of its own, so it takes `nullOffset`. */
  convert(parsed: ParsedNode | null, keyOffset: number | undefined, nullOffset: number, depth: number): Node {
    if (!parsed) return scalar('', 'null', 'plain', this.origin(nullOffset, keyOffset));
    const isLeftOut = this.yaml.isScalar(parsed) && parsed.range[0] === parsed.range[1];
    const origin = this.origin(isLeftOut ? nullOffset : parsed.range[0], keyOffset);
    checkDepth(depth, origin);
    if (this.yaml.isAlias(parsed)) return this.anchors.resolve(parsed.source, origin);

    const content = this.convertContent(parsed, origin, depth);
    const node = parsed.tag ? withTag(content, parsed.tag.replace('tag:yaml.org,2002:', '!!')) : content;
    if (parsed.anchor) this.anchors.define(parsed.anchor, node);
    return node;
  }

  private convertContent(parsed: ParsedNode, origin: Origin, depth: number): Node {
    if (this.yaml.isMap(parsed)) return this.convertMap(parsed, origin, depth);
    if (this.yaml.isSeq(parsed)) {
      const items = parsed.items.map((item) => this.convert(item, undefined, parsed.range[0], depth + 1));
      return listNode(items, origin, parsed.flow === true);
    }
    const style = this.yaml.isScalar(parsed) ? styleOfParsed(parsed) : 'plain';
    return scalar(parsed.source, style === 'plain' ? plainType(parsed.source) : 'string', style, origin);
  }

  private convertMap(parsed: YAMLMap.Parsed, origin: Origin, depth: number): MapNode {
    const composer = new MapComposer();
    for (const pair of parsed.items) {
      const key = this.convert(pair.key, undefined, origin.offset - this.start, depth + 1);
      if (key.kind !== 'scalar') {
        fail('yaml-syntax', `a key must be text, not a ${key.kind}`, {
          at: key,
          hint: TEMPLATE_HINT,
        });
      }
      const keyOffset = key.offset - this.start;
      composer.add(
        key.text,
        key.style === 'plain',
        this.convert(pair.value, keyOffset, keyOffset, depth + 1),
      );
    }
    return composer.finish(origin, parsed.flow === true);
  }

  private origin(offset: number, keyOffset = offset): Origin {
    return { source: this.source, offset: this.start + offset, keyOffset: this.start + keyOffset };
  }
}
