import { call, fileUrl } from "../api/client";
import { attempt } from "../ui/toasts";
import { nameOf } from "./paths";

/** Addresses that the user has asked for, so that an image stays when its note is drawn again. */
const allowed = new Set<string>();

function smallButton(textContent: string, title: string, run: () => void): HTMLElement {
  const looks = { type: "button", className: "button small", title, textContent };
  const button = Object.assign(document.createElement("button"), looks);
  button.onclick = (event) => {
    event.preventDefault();
    event.stopPropagation();
    run();
  };
  return button;
}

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
  const button = smallButton(`Load image from ${new URL(source, "https://a").host}`, source, () => {
    allowed.add(source);
    load();
    button.replaceWith(image);
  });
  image.replaceWith(button);
}

/** The window on Linux lacks the patented codecs, H.264 and AAC among them. */
function unplayable(path: string): HTMLElement {
  const card = Object.assign(document.createElement("span"), { className: "embed-card" });
  const open = smallButton("Open in player", path, () =>
    attempt(() => call("notes/open-in", { path, program: "viewer" })),
  );
  card.append(`${nameOf(path)} is in a format that Reverie cannot play. `, open);
  return card;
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
    const path = place.dataset.file ?? "";
    const src = fileUrl(path);
    player.onerror = () => player.replaceWith(unplayable(path));
    place.replaceWith(Object.assign(player, { controls: true, preload: "metadata", src }));
  }
}
