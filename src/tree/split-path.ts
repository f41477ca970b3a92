/** Splits at each separator that has no backslash before it. A leading separator is ignored. */
export function splitPath(path: string, separator: '/' | '.'): string[] {
  const body = path.startsWith(separator) ? path.slice(1) : path;
  if (!body.includes('\\')) return body.split(separator);
  return body
    .split(separator === '/' ? /(?<!\\)\// : /(?<!\\)\./)
    .map((part) => part.replaceAll(`\\${separator}`, separator));
}
