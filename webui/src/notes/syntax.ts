import { markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, Language, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import type { MarkdownConfig, MarkdownParser } from "@lezer/markdown";

const LOOK_AHEAD = 400;

function inline(name: string, first: string, pattern: RegExp): MarkdownConfig {
  return {
    defineNodes: [{ name, style: tags.link }],
    parseInline: [
      {
        name,
        before: "Link",
        parse(context, next, position) {
          if (next !== first.charCodeAt(0)) return -1;
          const before = position > context.offset ? context.slice(position - 1, position) : " ";
          const ahead = context.slice(position, Math.min(context.end, position + LOOK_AHEAD));
          const length = pattern.exec(before + ahead)?.[1]?.length;
          return length ? context.addElement(context.elt(name, position, position + length)) : -1;
        },
      },
    ],
  };
}

/** Without this, the properties would look like one large heading. */
const properties: MarkdownConfig = {
  defineNodes: [{ name: "Properties", block: true, style: tags.attributeName }],
  parseBlock: [
    {
      name: "Properties",
      before: "HorizontalRule",
      parse(context, line) {
        if (context.lineStart || line.text.trimEnd() !== "---") return false;
        while (context.nextLine() && line.text.trimEnd() !== "---");
        const end = context.lineStart + line.text.length;
        context.nextLine();
        context.addElement(context.elt("Properties", 0, end));
        return true;
      },
    },
  ],
};

const parser = (markdownLanguage.parser as MarkdownParser).configure([
  properties,
  inline("Wikilink", "[", /^.(\[\[[^[\]\n]+\]\])/s),
  inline("Hashtag", "#", /^\s(#(?!\d+(?:\s|$))[\p{L}\p{M}\p{N}_/-]+)/u),
]);

const highlights = HighlightStyle.define([
  { tag: tags.heading1, fontWeight: "650", fontSize: "1.4em" },
  { tag: tags.heading2, fontWeight: "650", fontSize: "1.2em" },
  { tag: [tags.heading, tags.strong], fontWeight: "650" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.strikethrough, textDecoration: "line-through" },
  { tag: [tags.link, tags.url], color: "var(--accent-text)" },
  { tag: tags.monospace, fontFamily: "var(--mono)", fontSize: "0.9em" },
  { tag: [tags.processingInstruction, tags.comment], color: "var(--muted)" },
  { tag: tags.attributeName, color: "var(--muted)", fontFamily: "var(--mono)", fontSize: "0.85em" },
]);

export const noteSyntax = [
  new Language(markdownLanguage.data, parser, [], "markdown"),
  syntaxHighlighting(highlights),
];
