import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { diff } from "@codemirror/merge";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlights = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "650" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.strikethrough, textDecoration: "line-through" },
  { tag: [tags.link, tags.url], color: "var(--accent-text)" },
  { tag: tags.monospace, fontFamily: "var(--mono)", fontSize: "0.92em" },
  { tag: [tags.processingInstruction, tags.comment], color: "var(--muted)" },
]);

export function createEditor(parent: HTMLElement, text: string, onType: (text: string) => void) {
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      history(),
      markdownLanguage,
      syntaxHighlighting(highlights),
      keymap.of([...markdownKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Markdown body" }),
      EditorView.updateListener.of((update) => {
        const isTyped = update.transactions.some(
          (it) => it.docChanged && !it.annotation(Transaction.remote),
        );
        if (isTyped) onType(update.state.doc.toString());
      }),
    ],
  });
  view.focus();
  return {
    destroy: () => view.destroy(),
    /** Changes only what differs, so the cursor, selection and undo history stay. */
    show(next: string) {
      const now = view.state.doc.toString();
      if (now === next) return;
      const changes = diff(now, next, { scanLimit: 5000 }).map((it) => ({
        from: it.fromA,
        to: it.toA,
        insert: next.slice(it.fromB, it.toB),
      }));
      view.dispatch({
        changes,
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
    },
  };
}
