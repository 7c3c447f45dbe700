/** How to save what is typed but not yet sent. Run before the page, or its vault, goes away. */
export const unsavedWork = new Set<() => Promise<unknown>>();
