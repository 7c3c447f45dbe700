export function isTyping(event: Event): boolean {
  const fields = "input:not([type=checkbox]), textarea, select, [contenteditable]";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}
