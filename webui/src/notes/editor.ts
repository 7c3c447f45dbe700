import { acceptCompletion } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { markdownKeymap } from "@codemirror/lang-markdown";
import { indentUnit } from "@codemirror/language";
import { diff } from "@codemirror/merge";
import { search, searchKeymap } from "@codemirror/search";
import { EditorSelection, type StateCommand, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { completion } from "./completion";
import type { Draft } from "./draft";
import type { Place } from "./Reading";
import { noteSyntax } from "./syntax";

/** Puts `mark` around each selection, or takes it away. */
function toggling(mark: string): StateCommand {
  return ({ state, dispatch }) => {
    const size = mark.length;
    const change = state.changeByRange(({ from, to }) => {
      const isOn =
        state.sliceDoc(from - size, from) + state.sliceDoc(to, to + size) === mark + mark;
      const shift = isOn ? -size : size;
      return {
        changes: isOn
          ? [
              { from: from - size, to: from },
              { from: to, to: to + size },
            ]
          : [
              { from, insert: mark },
              { from: to, insert: mark },
            ],
        range: EditorSelection.range(from + shift, to + shift),
      };
    });
    dispatch(state.update(change, { userEvent: "input" }));
    return true;
  };
}

/** Elsewhere Tab moves the focus on, as it does in the rest of the page. */
function inList(command: StateCommand): StateCommand {
  return (target) => {
    const { doc, selection } = target.state;
    return /^\s*([-*+]|\d+[.)]) /.test(doc.lineAt(selection.main.head).text) && command(target);
  };
}

/** The lines on screen carry their numbers, as rendered blocks do, so a reader keeps their place. */
const lineNumbers = EditorView.decorations.of(({ state, viewportLineBlocks }) =>
  Decoration.set(
    viewportLineBlocks.map(({ from }) => {
      const attributes = { "data-line": String(state.doc.lineAt(from).number) };
      return Decoration.line({ attributes }).range(from);
    }),
  ),
);

export function createEditor(parent: HTMLElement, draft: Draft) {
  const view = new EditorView({
    parent,
    doc: draft.text.peek(),
    extensions: [
      history(),
      noteSyntax,
      lineNumbers,
      indentUnit.of("\t"),
      completion(draft.source.path),
      search({ top: true }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Tab", run: inList(indentMore), shift: inList(indentLess) },
        { key: "Mod-b", run: toggling("**") },
        { key: "Mod-i", run: toggling("_") },
        { key: "Mod-s", run: () => !!draft.save() },
        ...markdownKeymap,
        ...searchKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Markdown body", spellcheck: "true" }),
      EditorView.updateListener.of((update) => {
        const isTyped = update.transactions.some(
          (it) => it.docChanged && !it.annotation(Transaction.remote),
        );
        if (isTyped) draft.type(update.state.doc.toString());
      }),
    ],
  });
  view.focus();
  return {
    destroy: () => view.destroy(),
    goTo({ line, isAtTop }: Place) {
      const { from } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
      view.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: isAtTop ? "nearest" : "start", yMargin: 24 }),
      });
      view.focus();
    },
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
