/** Resolves once the page is on screen. What the first frame does not need waits for it. */
export const painted = new Promise<void>((done) => {
  new PerformanceObserver(() => done()).observe({ type: "paint", buffered: true });
  setTimeout(done, 1000); // A hidden page is not painted.
});
