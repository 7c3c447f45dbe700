import "./welcome.css";
import { ArrowLeft, FolderOpen, FolderPlus, Sparkles, X } from "lucide-preact";
import icon from "../../../assets/icon.svg";
import type { App } from "../api/types";
import { showsWelcome } from "../app/session";
import { IconButton } from "../ui/IconButton";
import { chooseVault, forgetVault, newVault, openSample, openVault } from "./vaults";

const STARTS = [
  {
    Icon: FolderOpen,
    label: "Open folder",
    help: "A code project, an Obsidian vault or any Markdown folder",
    run: chooseVault,
  },
  {
    Icon: FolderPlus,
    label: "New vault",
    help: "An empty folder with a board, ready for tasks",
    run: newVault,
  },
  {
    Icon: Sparkles,
    label: "Try the sample",
    help: "A made-up project that you are free to rearrange",
    run: openSample,
  },
];

export function Welcome({ app }: { app: App }) {
  const back = () => {
    showsWelcome.value = false;
  };
  return (
    <main class="welcome">
      {app.vault && (
        <button type="button" class="button quiet back" onClick={back}>
          <ArrowLeft />
          Back to {app.vault.name}
        </button>
      )}
      <div>
        <header>
          <img src={icon} alt="" />
          <h1>Reverie</h1>
          <p class="muted">A task board over a folder of Markdown. Your files stay yours.</p>
        </header>
        <div class="starts">
          {STARTS.map(({ Icon, label, help, run }) => (
            <button key={label} type="button" onClick={run}>
              <Icon />
              <b>{label}</b>
              <span class="muted">{help}</span>
            </button>
          ))}
        </div>
        {app.recent.length > 0 && (
          <section class="recent" aria-label="Recent vaults">
            <h2>Recent</h2>
            <ul>
              {app.recent.map(({ name, path, exists }) => (
                <li key={path} class="row">
                  <button
                    type="button"
                    class="row spacer"
                    disabled={!exists}
                    onClick={() => openVault(path)}
                  >
                    <b class="clipped">{name}</b>
                    <span class="clipped muted spacer">{exists ? path : `Missing: ${path}`}</span>
                  </button>
                  <IconButton
                    small
                    label={`Remove ${name} from this list`}
                    icon={<X />}
                    onClick={() => forgetVault(path)}
                  />
                </li>
              ))}
            </ul>
          </section>
        )}
      </div>
    </main>
  );
}
