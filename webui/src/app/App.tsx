import "./app.css";
import { useEffect } from "preact/hooks";
import { connected } from "../api/client";
import { DialogHost } from "../ui/Dialog";
import { PopoverHost } from "../ui/Popover";
import { Toasts } from "../ui/ToastList";
import { Welcome } from "../welcome/Welcome";
import { Opening } from "./Opening";
import { app, loadApp, showsWelcome, startFailure } from "./session";
import { onKeyDown } from "./shortcuts";
import { Workspace } from "./Workspace";

export function App() {
  useEffect(() => {
    // A file dropped on the window would otherwise replace the page.
    const refuseFiles = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    document.addEventListener("keydown", onKeyDown);
    document.addEventListener("dragover", refuseFiles);
    document.addEventListener("drop", refuseFiles);
  }, []);
  const current = app.value;
  return (
    <>
      {!connected.value && (
        <p class="offline" role="status">
          Lost the connection to Reverie. Trying again…
        </p>
      )}
      {!current && <Opening failure={startFailure.value} retry={loadApp} />}
      {current &&
        (current.vault && !showsWelcome.value ? (
          <Workspace key={current.vault_id} />
        ) : (
          <Welcome app={current} />
        ))}
      <PopoverHost />
      <DialogHost />
      <Toasts />
    </>
  );
}
