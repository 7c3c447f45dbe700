import { signal } from "@preact/signals";

export const zoom = signal(1);

/** An element's place on screen, in the units that styles use at the present zoom. */
export function rectOf(element: Element): DOMRect {
  const { x, y, width, height } = element.getBoundingClientRect();
  const scale = zoom.peek();
  return new DOMRect(x / scale, y / scale, width / scale, height / scale);
}

export function viewport(): { width: number; height: number } {
  return { width: innerWidth / zoom.peek(), height: innerHeight / zoom.peek() };
}
