export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const isNote = (path: string): boolean => /\.md$/i.test(path);
export const withoutMd = (path: string): string => path.replace(/\.md$/i, "");
export const within = (folder: string, name: string): string =>
  folder ? `${folder}/${name}` : name;

export const isWithin = (path: string, place: string): boolean =>
  `${path}/`.startsWith(`${place}/`);
/** Where `path` is once the file or folder `old` has become `now`. */
export const afterMove = (path: string, old: string, now: string): string =>
  isWithin(path, old) ? now + path.slice(old.length) : path;

/** The folders that hold `path`, outermost first. */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/").slice(0, -1);
  return parts.map((_, n) => parts.slice(0, n + 1).join("/"));
}
