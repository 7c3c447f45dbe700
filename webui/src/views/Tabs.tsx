import "./views.css";
import {
  ArrowLeft,
  ArrowRight,
  Copy,
  Ellipsis,
  Lock,
  Pencil,
  Plus,
  RotateCcw,
  Trash2,
  Users,
} from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tab, View } from "../api/types";
import { activate, activeTab, board } from "../board/store";
import { IconButton } from "../ui/IconButton";
import { type Item, Menu } from "../ui/Menu";
import { openPopover, opens } from "../ui/Popover";
import { hasUnsaved } from "./drafts";
import { deleteView, moveView, newView, renameView, resetView, saveView } from "./saving";

let dragged: View | null = null;

function ViewMenu({ view }: { view: View }) {
  const peers =
    board.value?.tabs.map((tab) => tab.view).filter((it) => it.scope === view.scope) ?? [];
  const move = (label: string, icon: Item["icon"], step: number): Item => {
    const target = peers[peers.findIndex((it) => it.id === view.id) + step];
    return { label, icon, disabled: !target, run: () => target && moveView(view, target) };
  };
  const [isShared, isOverridden] = [view.scope === "shared", view.overridden.length > 0];
  return (
    <Menu
      label={view.name}
      note={
        isShared
          ? `Shared with the team${isOverridden ? ", with your own changes on top" : ""}.`
          : "Only you see this view."
      }
      items={[
        { label: "Rename…", icon: <Pencil />, run: () => renameView(view) },
        { label: "Duplicate…", icon: <Copy />, run: () => newView(view, `${view.name} copy`) },
        move("Move left", <ArrowLeft />, -1),
        move("Move right", <ArrowRight />, 1),
        {
          label: "Save for everyone",
          icon: <Users />,
          divides: true,
          disabled: isShared && !isOverridden && !hasUnsaved(view.id),
          run: () => saveView(view, "shared"),
        },
        ...(isShared
          ? [
              {
                label: "Reset to the team’s",
                icon: <RotateCcw />,
                disabled: !isOverridden,
                run: () => resetView(view),
              },
            ]
          : []),
        {
          label: isShared ? "Delete for everyone" : "Delete",
          icon: <Trash2 />,
          danger: true,
          divides: true,
          disabled: !view.removable,
          run: () => deleteView(view),
        },
      ]}
    />
  );
}

function ViewTab({ tab: { view, count } }: { tab: Tab }) {
  const ref = useRef<HTMLButtonElement>(null);
  const isActive = activeTab.value?.view.id === view.id;
  const scope = view.scope === "shared" ? "Shared with the team" : "Only you";
  useLayoutEffect(() => {
    if (isActive) ref.current?.scrollIntoView({ inline: "nearest", block: "nearest" });
  }, [isActive]);
  return (
    <button
      ref={ref}
      type="button"
      class="tab"
      role="tab"
      aria-selected={isActive}
      tabIndex={isActive ? 0 : -1}
      title={scope}
      draggable
      onClick={() => activate(view.id)}
      onDblClick={() => renameView(view)}
      onContextMenu={(event) => {
        event.preventDefault();
        openPopover(event.currentTarget, () => <ViewMenu view={view} />);
      }}
      onDragStart={(event) => {
        event.dataTransfer?.setData("application/x-reverie-view", view.id);
        dragged = view;
      }}
      onDragEnd={() => {
        dragged = null;
      }}
      onDragOver={(event) => dragged?.scope === view.scope && event.preventDefault()}
      onDrop={() => dragged && dragged.id !== view.id && moveView(dragged, view)}
    >
      {view.scope === "shared" ? <Users /> : <Lock />}
      <span class="clipped tab-name">{view.name}</span>
      <span class="count">{count}</span>
      <span class="unseen">{scope}</span>
      {view.overridden.length > 0 && (
        <span class="badge" title="You have your own changes on top of the team’s view">
          yours
        </span>
      )}
      {hasUnsaved(view.id) && (
        <span class="unsaved" role="img" aria-label="Unsaved changes" title="Unsaved changes" />
      )}
    </button>
  );
}

function stepTab(event: KeyboardEvent): void {
  const tab = event.target as Element;
  const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[
    event.key
  ];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
}

export function Tabs() {
  const view = activeTab.value?.view;
  return (
    <nav class="tabs" aria-label="Views">
      <div
        role="tablist"
        aria-label="Views"
        onKeyDown={stepTab}
        onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
      >
        {board.value?.tabs.map((tab) => (
          <ViewTab key={tab.view.id} tab={tab} />
        ))}
      </div>
      {view && (
        <>
          <IconButton label="New view" icon={<Plus />} onClick={() => newView(view)} />
          <IconButton
            label="View options"
            icon={<Ellipsis />}
            {...opens(() => <ViewMenu view={view} />)}
          />
        </>
      )}
    </nav>
  );
}
