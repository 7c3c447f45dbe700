import { fold } from "../ui/format";
import { folderOf, foldersAbove, nameOf, withoutMd } from "./paths";

export interface Row {
  key: string;
  kind: "folder" | "file" | "pinned" | "tag";
  /** A path, or a tag. */
  value: string;
  label: string;
  depth: number;
  hint?: string;
}

/** Each folder's entries, folders first, in the order that a person would put them. */
type Tree = Map<string, Row[]>;

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export function fileRow(path: string, kind: Row["kind"], depth = 0, hint?: string): Row {
  const label = kind === "folder" ? nameOf(path) : withoutMd(nameOf(path));
  return { key: `${kind} ${path}`, kind, value: path, label, depth, hint };
}

export function treeOf(paths: string[]): Tree {
  const tree: Tree = new Map([["", []]]);
  for (const path of paths) {
    const folders = foldersAbove(path);
    folders.forEach((folder, depth) => {
      if (tree.has(folder)) return;
      tree
        .set(folder, [])
        .get(folderOf(folder))
        ?.push(fileRow(folder, "folder", depth));
    });
    tree.get(folderOf(path))?.push(fileRow(path, "file", folders.length));
  }
  return tree;
}

export function visibleRows(tree: Tree, open: ReadonlySet<string>, folder = ""): Row[] {
  return (tree.get(folder) ?? [])
    .sort((a, b) => b.kind.localeCompare(a.kind) || byName(a.label, b.label))
    .flatMap((row) =>
      row.kind === "folder" && open.has(row.value)
        ? [row, ...visibleRows(tree, open, row.value)]
        : row,
    );
}

/** The files whose path has every word, those that have them in their own name first. */
export function matchingRows(paths: string[], typed: string): Row[] {
  const words = fold(typed).split(/\s+/);
  const hasAll = (text: string) => words.every((word) => text.includes(word));
  return paths
    .filter((path) => hasAll(fold(path)))
    .map((path) => ({ path, rank: hasAll(fold(nameOf(path))) ? nameOf(path).length : 999 }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ path }) => fileRow(path, "file", 0, nameOf(folderOf(path))));
}
