import type { Dot, Scene } from "./scene";

/** The point of the graph at the middle of the canvas, and how large it is drawn. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
}

export interface Emphasis {
  pointed?: Dot;
  /** The note that a neighbourhood is about. */
  centre?: string;
  matches?: Set<Dot>;
}

const MOST_LABELS = 70;
const MOST_LABELS_TRIED = 400;
const LABEL_LETTERS = 30;
/** Lines cost the most. While the picture moves, only a sample of this many is drawn. */
export const MOST_MOVING_LINES = 1200;

export const radiusOf = (dot: Dot, { scale }: Camera): number =>
  Math.max(1.5, dot.radius * Math.min(scale, Math.sqrt(scale)));

export function paint(
  canvas: HTMLCanvasElement,
  scene: Scene,
  camera: Camera,
  { pointed, centre, matches }: Emphasis,
  isMoving: boolean,
): void {
  const pen = canvas.getContext("2d");
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!pen || !width) return;
  const density = (devicePixelRatio * canvas.getBoundingClientRect().width) / width;
  [canvas.width, canvas.height] = [width * density, height * density];
  pen.scale(density, density);
  const style = getComputedStyle(canvas);
  const x = (dot: Dot) => (dot.x - camera.x) * camera.scale + width / 2;
  const y = (dot: Dot) => (dot.y - camera.y) * camera.scale + height / 2;
  const isInView = (dot: Dot) =>
    x(dot) > -20 && y(dot) > -20 && x(dot) < width + 20 && y(dot) < height + 20;
  const lit = pointed ? new Set([pointed, ...pointed.near]) : matches;

  const line = (from?: Dot, to?: Dot) => {
    if (!from || !to) return;
    pen.beginPath();
    pen.moveTo(x(from), y(from));
    pen.lineTo(x(to), y(to));
    pen.stroke();
  };
  pen.lineWidth = 1 / density;
  pen.strokeStyle = style.color;
  pen.globalAlpha = lit ? 0.05 : Math.max(0.06, Math.min(0.22, 5 / Math.sqrt(scene.links.length)));
  const every = isMoving ? Math.ceil(scene.links.length / MOST_MOVING_LINES) : 1;
  scene.links.forEach(([from, to], at) => {
    if (at % every === 0) line(scene.dots[from], scene.dots[to]);
  });
  pen.globalAlpha = 0.9;
  pen.strokeStyle = style.caretColor;
  for (const near of pointed?.near ?? []) line(pointed, near);

  const shown = scene.byLinks.filter(isInView);
  pen.lineWidth = 2;
  for (const dot of shown) {
    const radius = radiusOf(dot, camera);
    pen.globalAlpha = !lit || lit.has(dot) ? 1 : 0.15;
    pen.fillStyle = dot.colour;
    if (radius < 2.5 && dot !== pointed) {
      pen.fillRect(x(dot) - radius, y(dot) - radius, radius * 2, radius * 2);
      continue;
    }
    pen.beginPath();
    pen.arc(x(dot), y(dot), radius, 0, 2 * Math.PI);
    pen.fill();
    if (dot === pointed || dot.path === centre) pen.stroke();
  }

  // The most linked notes are named first, wherever there is still room.
  pen.globalAlpha = 1;
  pen.font = `11px ${style.fontFamily}`;
  pen.textBaseline = "top";
  pen.lineWidth = 3;
  pen.lineJoin = "round";
  [pen.fillStyle, pen.strokeStyle] = [style.color, style.backgroundColor];
  const taken: [left: number, top: number, right: number][] = [];
  const named = shown.filter((dot) => dot !== pointed && (!lit || lit.has(dot)));
  for (const dot of [...(pointed ? [pointed] : []), ...named.slice(0, MOST_LABELS_TRIED)]) {
    const isCut = dot !== pointed && dot.title.length > LABEL_LETTERS;
    const text = isCut ? `${dot.title.slice(0, LABEL_LETTERS - 1)}…` : dot.title;
    const length = pen.measureText(text).width;
    const left = Math.max(4, Math.min(x(dot) - length / 2, width - length - 4));
    const top = y(dot) + radiusOf(dot, camera) + 3;
    if (
      taken.some(([l, t, r]) => Math.abs(t - top) < 18 && l < left + length + 10 && left < r + 10)
    )
      continue;
    pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
    if (taken.push([left, top, left + length]) >= MOST_LABELS) break;
  }
}
