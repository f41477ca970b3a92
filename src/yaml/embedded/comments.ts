/** Comment lines that stand together. */
export interface CommentGroup {
  readonly column: number;
  readonly lines: string[];
  readonly followsBlankLine: boolean;
  precedesBlankLine: boolean;
}

/** The comments in the text between two nodes. */
interface Gap {
  /** On the line of the node before. */
  readonly beside: string | undefined;
  readonly groups: readonly CommentGroup[];
  /** Between a list's dash and the item on the next line. */
  readonly afterDash: string | undefined;
}

export function readGap(text: string, start: number, end: number): Gap {
  const lines = text.slice(start, end).split('\n');
  const startsMidLine = start > 0 && text[start - 1] !== '\n';
  const beside = startsMidLine ? /#.*/.exec(lines.shift() ?? '')?.[0] : undefined;
  const groups: CommentGroup[] = [];
  let afterDash: string | undefined;
  let followsBlankLine = false;
  lines.forEach((line, i) => {
    const column = line.indexOf('#');
    const last = groups.at(-1);
    if (line.trim() === '' && i < lines.length - 1) {
      followsBlankLine = true;
      if (last) last.precedesBlankLine = true;
    } else if (column >= 0 && line.slice(0, column).includes('-')) {
      afterDash = line.slice(column);
    } else if (column >= 0) {
      if (last && !followsBlankLine && column >= last.column) last.lines.push(line.slice(column));
      else groups.push({ column, lines: [line.slice(column)], followsBlankLine, precedesBlankLine: false });
      followsBlankLine = false;
    }
  });
  return { beside, groups, afterDash };
}
