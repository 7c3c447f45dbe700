import "katex/dist/katex.min.css";
import katex from "katex";

const LONGEST = 5000;

export function typeset(box: HTMLElement): void {
  for (const formula of box.querySelectorAll<HTMLElement>(".math:not(:has(*))")) {
    const source = formula.textContent ?? "";
    if (source.length > LONGEST) continue;
    katex.render(source, formula, {
      displayMode: formula.classList.contains("math-block"),
      throwOnError: false,
      errorColor: "var(--danger)",
      strict: "ignore",
      maxSize: 20,
    });
  }
}
