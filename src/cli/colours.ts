import pico from 'picocolors';

export type Colours = ReturnType<typeof pico.createColors>;

/** Colour is for terminals, unless `NO_COLOR` or `FORCE_COLOR` says otherwise. */
export function coloursFor(stream: { readonly isTTY?: boolean }): Colours {
  const { NO_COLOR = '', FORCE_COLOR = '', TERM } = process.env;
  if (FORCE_COLOR !== '') return pico.createColors(FORCE_COLOR !== '0' && FORCE_COLOR !== 'false');
  return pico.createColors(NO_COLOR === '' && TERM !== 'dumb' && stream.isTTY === true);
}
