/** The bundler fills this in from package.json. */
declare const KBUILD_VERSION: string;

export const VERSION: string = KBUILD_VERSION;
