const DATE = String.raw`(\d{4})-(\d\d?)-(\d\d?)`;
const TIME = String.raw`(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?`;
const TIMESTAMP = new RegExp(String.raw`^${DATE}(?:([Tt]| +)${TIME}(Z|[-+]\d\d:\d\d)?)?$`);

/** The RFC 3339 form of a YAML timestamp, or nothing if the text is not one. */
export function normalizeTimestamp(text: string): string | undefined {
  const match = text[4] === '-' ? TIMESTAMP.exec(text) : null;
  if (!match) return undefined;
  const [, year = '', month = '', day = '', separator = ' ', hour = '0', minute = '0', second = '0'] = match;
  const [fraction = '', zone] = match.slice(8);
  // A `T` needs a zone, and a space allows none.
  if (separator.startsWith(' ') !== (zone === undefined)) return undefined;
  if (!isDate(Number(year), Number(month), Number(day))) return undefined;
  if (Number(hour) > 23 || Number(minute) > 59 || Number(second) > 59) return undefined;
  if (zone !== undefined && (Number(zone.slice(1, 3)) > 24 || Number(zone.slice(4)) > 60)) return undefined;

  const nanoseconds = `.${fraction.slice(0, 9)}`.replace(/\.?0*$/, '');
  const offset = zone === undefined || zone.endsWith('00:00') ? 'Z' : zone;
  const time = [hour, minute, second].map(twoDigits).join(':');
  return `${year}-${twoDigits(month)}-${twoDigits(day)}T${time}${nanoseconds}${offset}`;
}

function isDate(year: number, month: number, day: number): boolean {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

function twoDigits(digits: string): string {
  return digits.padStart(2, '0');
}
