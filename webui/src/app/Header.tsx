import { ChevronDown, FolderOpen, House, Keyboard, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import icon from "../../../assets/icon.svg";
import { board } from "../board/store";
import { SearchButton } from "../search/feature";
import { plural } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { opens } from "../ui/Popover";
import { chooseVault, openVault } from "../welcome/vaults";
import { showProblems } from "./Problems";
import { app, showsWelcome } from "./session";
import { showShortcuts } from "./shortcuts";

function VaultMenu() {
  const current = app.value;
  const others = current?.recent.filter((it) => it.exists && it.path !== current.vault?.path) ?? [];
  return (
    <Menu
      label="Vaults"
      items={[
        ...others.map((it) => ({ label: it.name, title: it.path, run: () => openVault(it.path) })),
        {
          label: "Open folder…",
          icon: <FolderOpen />,
          divides: others.length > 0,
          run: chooseVault,
        },
        {
          label: "Welcome page",
          icon: <House />,
          run: () => {
            showsWelcome.value = true;
          },
        },
      ]}
    />
  );
}

export function Header({ children }: { children: ComponentChildren }) {
  const vault = app.value?.vault;
  const problems = board.value?.problems.length ?? 0;
  return (
    <header class="header">
      <button
        type="button"
        class="button quiet vault"
        title={vault?.path}
        {...opens(() => <VaultMenu />)}
      >
        <img src={icon} alt="" />
        <h1 class="clipped">{vault?.name}</h1>
        <ChevronDown />
      </button>
      {children}
      {problems > 0 && (
        <button type="button" class="button warning" onClick={showProblems}>
          <TriangleAlert />
          {plural(problems, "problem")}
        </button>
      )}
      <SearchButton />
      <IconButton label="Keyboard shortcuts" icon={<Keyboard />} onClick={showShortcuts} />
    </header>
  );
}
