import { counted, note, type Diagnostic } from '../diagnostics/diagnostic.ts';

/** Gathers diagnostics. One mistake is kept once, however many objects or overlays it reaches. */
export class Findings {
  private readonly byFault = new Map<string, { readonly first: Diagnostic; readonly objects: Set<object> }>();

  /** `fault` tells mistakes at one place apart. `object` is the one that this mistake reaches. */
  add(diagnostic: Diagnostic, fault = diagnostic.message, object?: object): void {
    const { code, position } = diagnostic;
    const key = JSON.stringify([code, position, fault]);
    const found = this.byFault.get(key) ?? { first: diagnostic, objects: new Set() };
    if (object) found.objects.add(object);
    this.byFault.set(key, found);
  }

  /** In the order of their discovery. */
  diagnostics(): Diagnostic[] {
    return Array.from(this.byFault.values(), ({ first, objects: { size } }) =>
      size > 1
        ? {
            ...first,
            notes: [...first.notes, note(`the same goes for ${counted(size - 1, 'other object')}`)],
          }
        : first,
    );
  }
}
