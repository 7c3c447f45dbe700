import { showNote } from "../app/route";
import { rectOf, zoom } from "../ui/geometry";
import type { Order, Placing } from "./layoutWorker";
import { type Camera, type Emphasis, MOST_MOVING_LINES, paint, radiusOf } from "./paint";
import type { Dot, Scene } from "./scene";

const STILL_AFTER_MS = 150;
const CLICK_SLACK = 4;
const KEY_STEP = 60;

/** A graph on a canvas: it follows the layout, the pointer and the keys. */
export class Stage {
  private scene: Scene = { dots: [], byLinks: [], links: [] };
  private shape = "";
  private emphasis: Emphasis = {};
  private camera: Camera = { x: 0, y: 0, scale: 1 };
  /** Until the user moves the picture, it is kept whole in view. */
  private fits = true;
  private grip?: { dot?: Dot; x: number; y: number; travelled: number };
  private frame = 0;
  private still = 0;
  private readonly worker = new Worker(new URL("./layoutWorker.ts", import.meta.url), {
    type: "module",
  });
  private readonly resizes = new ResizeObserver(() => this.draw());

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.worker.onmessage = (event) => this.place(event.data);
    this.resizes.observe(canvas);
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.release(event);
    canvas.onpointerleave = () => this.emphasise({ pointed: undefined });
    canvas.onkeydown = (event) => this.key(event);
    // A change of theme reaches the canvas as a transition of its colour.
    canvas.ontransitionend = () => this.draw();
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), this.pointOf(event));
    };
  }

  show(scene: Scene): void {
    const before = new Map(this.scene.dots.map((dot) => [dot.path, dot]));
    for (const dot of scene.dots) {
      const { x, y } = before.get(dot.path) ?? dot;
      Object.assign(dot, { x, y });
    }
    this.scene = scene;
    const order = { paths: scene.dots.map((dot) => dot.path), links: scene.links };
    const shape = JSON.stringify(order);
    if (shape !== this.shape) this.tell(order);
    this.shape = shape;
    this.emphasise({ pointed: undefined });
  }

  emphasise(change: Emphasis): void {
    this.emphasis = { ...this.emphasis, ...change };
    this.canvas.style.cursor = this.emphasis.pointed ? "pointer" : "";
    this.draw();
  }

  fit(): void {
    this.fits = true;
    this.draw();
  }

  zoomBy(factor: number, about: { x: number; y: number } = this.camera): void {
    const { x, y, scale } = this.camera;
    const next = Math.min(6, Math.max(0.02, scale * factor));
    const kept = scale / next;
    this.look({
      x: about.x + (x - about.x) * kept,
      y: about.y + (y - about.y) * kept,
      scale: next,
    });
  }

  close(): void {
    this.worker.terminate();
    this.resizes.disconnect();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.still);
  }

  private tell(order: Order): void {
    this.canvas.ariaBusy = "true";
    this.worker.postMessage(order);
  }

  private place({ places, isAtRest }: Placing): void {
    if (places.length !== this.scene.dots.length * 2) return;
    this.scene.dots.forEach((dot, at) => {
      [dot.x = 0, dot.y = 0] = [places[at * 2], places[at * 2 + 1]];
    });
    this.canvas.ariaBusy = String(!isAtRest);
    this.draw();
  }

  private look(camera: Camera): void {
    [this.camera, this.fits] = [camera, false];
    this.draw();
  }

  private panBy(right: number, down: number): void {
    const { x, y, scale } = this.camera;
    this.look({ x: x - right / scale, y: y - down / scale, scale });
  }

  private whole(): Camera {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y } of this.scene.dots) {
      if (Number.isNaN(x)) continue;
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    if (left > right) return this.camera;
    const across = (this.canvas.clientWidth * 0.8) / (right - left);
    const down = Math.max(1, this.canvas.clientHeight * 0.9 - 36) / (bottom - top);
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(1.8, across, down) };
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.still);
    const now = (isMoving: boolean) => {
      if (this.fits) this.camera = this.whole();
      paint(this.canvas, this.scene, this.camera, this.emphasis, isMoving);
    };
    this.frame = requestAnimationFrame(() => {
      now(true);
      if (this.scene.links.length > MOST_MOVING_LINES && this.canvas.ariaBusy !== "true")
        this.still = window.setTimeout(now, STILL_AFTER_MS, false);
    });
  }

  private pointOf(event: MouseEvent): { x: number; y: number } {
    const [box, { x, y, scale }] = [rectOf(this.canvas), this.camera];
    return {
      x: x + (event.clientX / zoom.peek() - box.x - box.width / 2) / scale,
      y: y + (event.clientY / zoom.peek() - box.y - box.height / 2) / scale,
    };
  }

  private dotAt(event: MouseEvent): Dot | undefined {
    const { x, y } = this.pointOf(event);
    let [nearest, least]: [Dot | undefined, number] = [undefined, CLICK_SLACK];
    for (const dot of this.scene.dots) {
      const gap = Math.hypot(dot.x - x, dot.y - y) * this.camera.scale - radiusOf(dot, this.camera);
      if (gap < least) [nearest, least] = [dot, gap];
    }
    return nearest;
  }

  private press(event: PointerEvent): void {
    if (event.button) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.grip = { dot: this.dotAt(event), x: event.clientX, y: event.clientY, travelled: 0 };
  }

  private move(event: PointerEvent): void {
    const { grip } = this;
    if (!grip) {
      const pointed = this.dotAt(event);
      if (pointed !== this.emphasis.pointed) this.emphasise({ pointed });
      return;
    }
    const [right, down] = [event.clientX - grip.x, event.clientY - grip.y];
    [grip.x, grip.y] = [event.clientX, event.clientY];
    grip.travelled += Math.hypot(right, down);
    if (!grip.dot) this.panBy(right / zoom.peek(), down / zoom.peek());
    else if (grip.travelled > CLICK_SLACK) {
      const { x, y } = this.pointOf(event);
      this.fits = false;
      this.tell({ held: this.scene.dots.indexOf(grip.dot), at: [x, y] });
    }
  }

  private release(event: PointerEvent): void {
    const { dot, travelled = 0 } = this.grip ?? {};
    this.grip = undefined;
    if (dot && travelled > CLICK_SLACK) this.tell({ held: this.scene.dots.indexOf(dot), at: null });
    else if (dot && event.type === "pointerup") showNote(dot.path);
  }

  private key(event: KeyboardEvent): void {
    const action = {
      ArrowLeft: () => this.panBy(KEY_STEP, 0),
      ArrowRight: () => this.panBy(-KEY_STEP, 0),
      ArrowUp: () => this.panBy(0, KEY_STEP),
      ArrowDown: () => this.panBy(0, -KEY_STEP),
      "+": () => this.zoomBy(1.3),
      "=": () => this.zoomBy(1.3),
      "-": () => this.zoomBy(1 / 1.3),
      "0": () => this.fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
