import {
  ArrowRight,
  FolderOpen,
  House,
  Keyboard,
  Redo2,
  SunMoon,
  TriangleAlert,
  Undo2,
} from "lucide-preact";
import type { Command } from "../app/feature";
import { features, inOrder } from "../app/features";
import { redo, undo } from "../app/history";
import { showProblems } from "../app/Problems";
import { togglePanel } from "../app/Rail";
import { go } from "../app/route";
import { app, setLook, showsWelcome } from "../app/session";
import { showShortcuts } from "../app/shortcuts";
import { fold } from "../ui/format";
import { chooseVault, openVault } from "../welcome/vaults";

function everyCommand(): Command[] {
  const others = app.value?.recent.filter((it) => it.exists && it.path !== app.value?.vault?.path);
  const showWelcome = () => {
    showsWelcome.value = true;
  };
  return [
    ...inOrder((it) => it.pages).map(({ name, label, icon }) => ({
      label: `Go to ${label}`,
      icon,
      run: () => go(name),
    })),
    ...inOrder((it) => it.panels).map(({ name, label, icon }) => ({
      label: `Show or hide ${label}`,
      icon,
      run: () => togglePanel(name),
    })),
    ...features().flatMap((feature) => feature.commands?.() ?? []),
    { label: "Undo", icon: <Undo2 />, keys: "Ctrl Z", run: () => undo() },
    { label: "Redo", icon: <Redo2 />, keys: "Ctrl Shift Z", run: redo },
    ...(["light", "dark", "system"] as const).map((theme) => ({
      label: `Use the ${theme} theme`,
      icon: <SunMoon />,
      run: () => setLook({ theme }),
    })),
    { label: "Show problems", icon: <TriangleAlert />, run: showProblems },
    { label: "Keyboard shortcuts", icon: <Keyboard />, keys: "?", run: showShortcuts },
    { label: "Open folder…", icon: <FolderOpen />, run: chooseVault },
    ...(others ?? []).map((it) => ({
      label: `Switch to vault ${it.name}`,
      icon: <ArrowRight />,
      run: () => openVault(it.path),
    })),
    { label: "Welcome page", icon: <House />, run: showWelcome },
  ];
}

/** Those in whose label each typed word starts a word. */
export function commandsFor(text: string): Command[] {
  const typed = fold(text).split(/\s+/).filter(Boolean);
  return everyCommand().filter(({ label }) =>
    typed.every((word) => ` ${fold(label)}`.includes(` ${word}`)),
  );
}
