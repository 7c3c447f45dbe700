import highlighter from "highlight.js/lib/common";

const LONGEST = 30_000;

export function highlight(block: HTMLElement, code: string, language: string): void {
  const target = block.querySelector("code");
  if (!target || code.length > LONGEST || !highlighter.getLanguage(language)) return;
  target.innerHTML = highlighter.highlight(code, { language, ignoreIllegals: true }).value;
}
