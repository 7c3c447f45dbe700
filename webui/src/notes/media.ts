import { fileUrl } from "../api/client";

/** Addresses that the user has asked for, so that an image stays when its note is drawn again. */
const allowed = new Set<string>();

function placeRemote(image: HTMLImageElement, source: string): void {
  const load = () => {
    image.src = source.replace(/^(http:)?\/\//i, "https://");
  };
  if (/^data:image\//i.test(source) || allowed.has(source)) {
    load();
    return;
  }
  if (!/^(https?:)?\/\//i.test(source)) return;
  // Loading it would tell its server that this person read this file.
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button small",
    title: source,
    textContent: `Load image from ${new URL(source, "https://a").host}`,
  });
  button.onclick = (event) => {
    event.preventDefault();
    event.stopPropagation();
    allowed.add(source);
    load();
    button.replaceWith(image);
  };
  image.replaceWith(button);
}

/** Give images and players their addresses, which the backend's HTML leaves out. */
export function placeMedia(box: HTMLElement): void {
  for (const image of box.querySelectorAll("img")) {
    const { file, src } = image.dataset;
    if (file) image.src = fileUrl(file);
    else if (src && URL.canParse(src, "https://a")) placeRemote(image, src);
  }
  for (const place of box.querySelectorAll<HTMLElement>("[data-player]")) {
    const player = document.createElement(place.dataset.player === "video" ? "video" : "audio");
    const src = fileUrl(place.dataset.file ?? "");
    place.replaceWith(Object.assign(player, { controls: true, preload: "metadata", src }));
  }
}
