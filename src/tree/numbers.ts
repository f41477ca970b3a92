const SMALL_DECIMAL = /^(?:0|-?[1-9]\d{0,14})$/;
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const INFINITY = /^[-+]?\.(?:inf|Inf|INF)$/;
const NOT_A_NUMBER = /^\.(?:nan|NaN|NAN)$/;
const LOOSE_UNDERSCORE = /(?<!\d)_|_(?!\d)/;

const INT64_MIN = -(2n ** 63n);
const INT64_MAX = 2n ** 63n - 1n;
const UINT64_MAX = 2n ** 64n - 1n;

/** Reads an integer of up to 64 bits in any base. It is a bigint only if a number cannot hold it. */
export function parseInteger(text: string): number | bigint | undefined {
  if (SMALL_DECIMAL.test(text)) return Number(text);
  if (text.startsWith('_')) return undefined;
  const [, sign, digits] = INTEGER.exec(text.replaceAll('_', '')) ?? [];
  if (digits === undefined) return undefined;
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const value = sign === '-' ? -magnitude : magnitude;
  if (value < INT64_MIN || value > (sign === '' ? UINT64_MAX : INT64_MAX)) return undefined;
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function parseFloatingPoint(text: string): number | undefined {
  if (INFINITY.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (NOT_A_NUMBER.test(text)) return NaN;
  if (text.startsWith('_') || (text.startsWith('.') && LOOSE_UNDERSCORE.test(text))) return undefined;
  const digits = text.replaceAll('_', '');
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/** Shortest digits, with an exponent of two or more digits below 1e-4 and from 1e`exponentFrom` up. */
export function formatFloat(value: number, exponentFrom = 6): string {
  if (Object.is(value, -0)) return '-0';
  const [digits = '', power = ''] = value.toExponential().split('e');
  const exponent = Number(power);
  if (exponent >= -4 && exponent < exponentFrom) return String(value);
  return `${digits}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** A number as Kustomize prints it: any whole value that fits 64 bits is an integer. */
export function formatNumber(value: number | bigint): string {
  const text = String(value);
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return text;
  return parseInteger(text) === undefined ? formatFloat(value) : text;
}

/** Whether a text is a signed 64-bit integer in base ten. */
export function isDecimalInt64(text: string): boolean {
  return /^[-+]?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
}
