const CANNOT_BE_BLOCK = / \n| $|[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const BREAKS_AFTER_UNINDENTED_LINE = /(?<=^|\n)([^ \t\n][^\n]*)(\n+)(?=([^]?))/g;

/**
 * What a `>` string becomes when Kustomize writes it and reads it again. Its writer doubles the
 * line break after every unindented line, or after none if the text starts with an indented line,
 * while its reader takes one break away only between two unindented lines.
 */
export function rereadFolded(text: string): string {
  if (!text.includes('\n') || CANNOT_BE_BLOCK.test(text)) return text;
  const added = /^\n*[ \t]/.test(text) ? 0 : 1;
  return text.replace(
    BREAKS_AFTER_UNINDENTED_LINE,
    (all: string, line: string, breaks: string, next: string) => {
      if (next === '' && breaks.length === 1) return all;
      const removed = next === '' || next === ' ' || next === '\t' ? 0 : 1;
      return line + ('\n'.repeat(breaks.length + added - removed) || ' ');
    },
  );
}
