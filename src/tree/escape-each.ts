const PIECE = /.{1,16384}/gsu;

/** Replaces single characters, a piece of the text at a time: `replace` first makes a list of all its matches. */
export function escapeEach(text: string, characters: RegExp, escape: (character: string) => string): string {
  if (text.search(characters) < 0) return text;
  return text.replace(PIECE, (piece) => piece.replace(characters, escape));
}
