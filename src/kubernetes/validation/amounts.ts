import { parseQuantity, type Quantity } from '../quantity.ts';
import type { Field } from './field.ts';

export function amountOf(field: Field): Quantity | undefined {
  return parseQuantity(field.text ?? field.number ?? null);
}

export function checkPositive(field: Field): void {
  const amount = amountOf(field);
  if (amount && amount.digits <= 0n) field.refuse('invalid-value', 'the amount must be more than zero');
}

export function checkNotNegative(field: Field): void {
  const amount = amountOf(field);
  if (amount && amount.digits < 0n) field.refuse('invalid-value', 'the amount may not be negative');
}
