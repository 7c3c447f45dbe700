import { ChevronDown, FolderOpen, House, Keyboard, TriangleAlert } from "lucide-preact";
import icon from "../../../assets/icon.svg";
import { board } from "../board/store";
import { SearchButton } from "../search/feature";
import { plural } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { opens } from "../ui/Popover";
import { Tabs } from "../views/Tabs";
import { chooseVault, openVault } from "../welcome/vaults";
import type { Page } from "./feature";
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

export function Header({ page }: { page?: Page }) {
  const hasTabs = page?.name === "board";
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
      {hasTabs ? (
        <Tabs />
      ) : (
        <p class="row spacer page-name">
          {page?.icon}
          {page?.label}
        </p>
      )}
      {problems > 0 && (
        <button type="button" class="button warning" onClick={showProblems}>
          <TriangleAlert />
          {plural(problems, "problem")}
        </button>
      )}
      <SearchButton wide={!hasTabs} />
      <IconButton label="Keyboard shortcuts" icon={<Keyboard />} onClick={showShortcuts} />
    </header>
  );
}
