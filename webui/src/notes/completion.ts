import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { call } from "../api/client";

const TAG = /^[\p{L}\p{M}\p{N}_/-]*$/u;

function isInCode({ state, pos }: CompletionContext): boolean {
  return /Code/.test(syntaxTree(state).resolveInner(pos, -1).name);
}

async function links(context: CompletionContext, path: string): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/\[\[[^[\]|]*/);
  if (!typed || isInCode(context)) return null;
  const found = await call("notes/suggest-links", { path, typed: typed.text.slice(2) });
  return {
    from: typed.from + 2,
    filter: false,
    options: found.map(({ label, detail, text }) => ({
      label,
      detail,
      apply(view, _completion, from, to) {
        // Inside a finished link, its label stays and the rest of its address goes.
        const rest = /^[^[\]|\n]*(\|[^[\]\n]*)?\]\]/.exec(view.state.sliceDoc(to, to + 300));
        const inner = rest?.[1] ? text.split("|")[0] + rest[1] : text;
        view.dispatch(
          insertCompletionText(view.state, `${inner}]]`, from, to + (rest?.[0].length ?? 0)),
        );
      },
    })),
  };
}

async function tags(context: CompletionContext): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/(?<!\S)#[^\s#]*/);
  if (!typed || isInCode(context) || context.matchBefore(/\[\[[^[\]]*/)) return null;
  // Alone at the start of a line it is more likely to become a heading.
  const startsLine = typed.from === context.state.doc.lineAt(typed.from).from;
  if (startsLine && typed.text === "#" && !context.explicit) return null;
  const known = await call("notes/suggest-tags", {});
  return { from: typed.from + 1, validFor: TAG, options: known.map((label) => ({ label })) };
}

export function completion(path: string): Extension {
  return autocompletion({
    override: [(context) => links(context, path), tags],
    icons: false,
    activateOnTypingDelay: 30,
    interactionDelay: 0,
  });
}
