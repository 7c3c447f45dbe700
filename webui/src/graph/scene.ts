import type { Graph } from "../api/types";

/** Told apart in light and dark, and by most people who are colour-blind. */
const COLOURS = ["#6f6fe6", "#e08a1e", "#22a37a", "#dc5a8c", "#35a2d6", "#a566d9", "#9aa32c"];
const OTHER_COLOUR = "#8d8fa3";

export interface Dot {
  path: string;
  title: string;
  colour: string;
  radius: number;
  near: Dot[];
  x: number;
  y: number;
}

export interface Scene {
  dots: Dot[];
  /** The most linked first. */
  byLinks: Dot[];
  links: [number, number][];
}

/** The largest groups get a colour each. */
export function coloursOf({ groups }: Graph): Map<string, string> {
  return new Map(groups.slice(0, COLOURS.length).map((it, at) => [it, COLOURS[at] ?? ""]));
}

export function sceneOf(graph: Graph, { tasks = true, unlinked = true } = {}): Scene {
  const colours = coloursOf(graph);
  const isShown = (at: number) => tasks || !graph.notes[at]?.[3];
  const links = graph.links.filter((ends) => ends.every(isShown));
  const linked = new Set(links.flat());
  const kept = [...graph.notes.entries()].filter(
    ([at]) => isShown(at) && (unlinked || linked.has(at)),
  );
  const places = new Map(kept.map(([at], place) => [at, place]));
  const dots = kept.map(([, [path, title, group]]): Dot => {
    const colour = colours.get(group) ?? OTHER_COLOUR;
    return { path, title, colour, radius: 0, near: [], x: Number.NaN, y: Number.NaN };
  });
  const pairs = links.map(([a, b]): [number, number] => [places.get(a) ?? 0, places.get(b) ?? 0]);
  for (const [a, b] of pairs) {
    const [one, other] = [dots[a], dots[b]];
    if (one && other) one.near.push(other) && other.near.push(one);
  }
  for (const dot of dots) dot.radius = Math.min(18, 4 + 1.4 * Math.sqrt(dot.near.length));
  return { dots, links: pairs, byLinks: [...dots].sort((a, b) => b.near.length - a.near.length) };
}
