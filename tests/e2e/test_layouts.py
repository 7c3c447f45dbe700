import json
from datetime import date

from playwright.sync_api import expect

from tests.support.board import (
    LAYOUTS,
    button,
    card,
    choose,
    column,
    pick,
    press,
    row,
    set_layout,
    tab,
    until_file_has,
)
from tests.support.make_vault import make_vault
from tests.support.processes import serving, until
from tests.support.vaults import day, read, read_json, task_text, write


def long_day(text):
    when = date.fromisoformat(text)
    return f"{when:%a, %b} {when.day}, {when.year}"


def this_month(number):
    return date.today().replace(day=number).isoformat()


def test_a_layout_is_part_of_a_saved_view(page, root, reverie):
    set_layout(page, "Calendar")
    button(page, "Save for everyone").click()
    file = root / "_reverie/overrides/board.json"
    until(lambda: read_json(file)["views"][0]["config"]["layout"] == "calendar")
    page.reload()
    expect(page.locator(".calendar")).to_be_visible()
    reverie("views", "save", "All Tasks", "--shared", "--layout", "timeline")
    expect(page.locator(".timeline")).to_be_visible()


def test_the_list_edits_in_place_by_mouse_and_keyboard(page, state):
    file = state / "sort-seeds.md"
    set_layout(page, "List")
    button(row(page, "Sort seeds"), "Priority: Low").click()
    choose(page, "High")
    until_file_has(file, "priority: high")
    press(page, "ArrowRight", "Enter")
    pick(page, "crit")
    until_file_has(file, "urgency: critical")
    press(page, "ArrowUp")
    expect(button(row(page, "Paint the gate"), "Urgency: Medium")).to_be_focused()
    press(page, "ArrowDown", "F2")
    page.keyboard.type("Sift seeds\n")
    until_file_has(file, "name: Sift seeds")
    expect(row(page, "Sift seeds")).to_be_focused()
    press(page, "F2")
    page.keyboard.type("Never mind")
    press(page, "Escape", "Shift+ArrowDown")
    until_file_has(file, "status: in_progress")
    assert "Never" not in read(file)
    group = page.get_by_role("rowgroup", name="In progress").locator("[data-task]")
    button(page, "Title").click()
    expect(group).to_contain_text(["Mend the fence", "Sift seeds"])
    button(page, "Title").click()
    expect(group).to_contain_text(["Sift seeds", "Mend the fence"])


def test_the_matrix_hides_completed_tasks_and_a_drop_sets_only_what_differs(page, state, reverie):
    set_layout(page, "Eisenhower")
    expect(column(page, "Schedule").get_by_role("article")).to_have_count(2)
    expect(card(page, "Wash jars")).to_have_count(0)
    fence = state / "mend-the-fence.md"
    card(page, "Mend the fence").drag_to(column(page, "Do now"))
    until_file_has(fence, "urgency: high")
    assert "priority: critical" in read(fence)
    card(page, "Sort seeds").focus()
    press(page, "Shift+ArrowUp", "Shift+ArrowLeft")
    until_file_has(state / "sort-seeds.md", "urgency: high")
    assert "priority: high" in read(state / "sort-seeds.md")
    expect(card(column(page, "Do now"), "Sort seeds")).to_be_focused()
    reverie("views", "save", "Matrix", "--personal", "--layout", "eisenhower")
    assert len(json.loads(reverie("tasks", "list", "--view", "Matrix", "--json").stdout)) == 3


def drag_by(page, element, pixels):
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y, steps=4)
    page.mouse.up()


def test_the_timeline_moves_resizes_and_draws_bars(page, state):
    file = write(state / "dig.md", task_text("Dig", start_date=day(1), due_date=day(5)))

    def until_dates(start, due):
        until(
            lambda: (
                read(file).replace("'", "")
                == task_text("Dig", start_date=day(start), due_date=day(due))
            )
        )

    set_layout(page, "Timeline")
    page.get_by_label("Month", exact=True).check()
    one_day = row(page, "Dig").locator(".timeline-track").bounding_box()["width"] / 35
    drag_by(page, row(page, "Dig").locator("[data-grip=both]"), 2 * one_day)
    until_dates(3, 7)
    drag_by(page, row(page, "Dig").locator("[data-grip=due]"), 3 * one_day)
    until_dates(3, 10)
    drag_by(page, row(page, "Dig").locator("[data-grip=start]"), 12 * one_day)
    until_dates(10, 10)
    expect(page.locator(".panel")).to_have_count(0)
    press(page, "Control+Shift+ArrowLeft", "Alt+Shift+ArrowRight", "Shift+ArrowLeft")
    until_dates(8, 10)
    press(page, "Control+z")
    until_dates(9, 11)

    drag_by(page, row(page, "Sort seeds").locator(".timeline-track"), 3 * one_day)
    middle = 17 - 7 - date.today().weekday()
    until_file_has(state / "sort-seeds.md", f"start_date: '{day(middle)}'")
    assert f"due_date: '{day(middle + 3)}'" in read(state / "sort-seeds.md")


def test_the_timeline_leads_to_a_bar_that_is_out_of_sight(page, state):
    write(state / "far.md", task_text("Far", due_date=day(900)))
    set_layout(page, "Timeline")
    row(page, "Far").get_by_role("button").click()
    expect(row(page, "Far").locator(".timeline-bar")).to_be_in_viewport()


def test_the_calendar_reschedules(page, state):
    file = write(
        state / "dig.md", task_text("Dig", start_date=this_month(10), due_date=this_month(12))
    )
    set_layout(page, "Calendar")
    card(page, "Dig").drag_to(column(page, long_day(this_month(15))))
    until_file_has(file, this_month(15))
    assert this_month(10) in read(file)
    card(page, "Dig").focus()
    press(page, "Shift+ArrowUp")
    until_file_has(file, this_month(8))
    assert this_month(3) in read(file), "a start after the due date moves along"
    press(page, *["Shift+ArrowUp"] * 3)
    expect(card(page, "Dig")).to_be_focused()
    expect(page.locator(".period h2")).not_to_have_text(f"{date.today():%B %Y}")

    button(page, "Today").click()
    seeds, undated = state / "sort-seeds.md", column(page, "List: No due date")
    card(undated, "Sort seeds").drag_to(column(page, long_day(this_month(20))))
    until_file_has(seeds, f"due_date: '{this_month(20)}'")
    card(page, "Sort seeds").drag_to(undated)
    until(lambda: this_month(20) not in read(seeds))


def test_a_full_calendar_day_is_reached_by_keyboard_and_listed_whole(page, state):
    for number in range(12):
        write(state / f"job-{number:02}.md", task_text(f"Job {number}", due_date=this_month(14)))
    expect(tab(page, "All Tasks")).to_contain_text("16")
    set_layout(page, "Calendar")
    card(page, "Job 0").focus()
    press(page, *["ArrowDown"] * 11)
    expect(card(page, "Job 11")).to_be_focused()
    column(page, long_day(this_month(14))).get_by_text("more").click()
    listed = column(page, f"List: {long_day(this_month(14))}")
    expect(listed.get_by_role("article").filter(has_text="Job")).to_have_count(12)


def test_the_scatter_places_tasks_by_effort_and_value_and_scores_from_the_keyboard(page, state):
    set_layout(page, "RICE")
    card(column(page, "List: Not scored"), "Sort seeds").focus()
    press(page, "r")
    for name, value in {"reach": "10", "impact": "4", "confidence": "50", "effort": "0.5"}.items():
        page.get_by_label(name, exact=True).fill(value)
        press(page, "Enter")
    press(page, "Escape")
    expect(column(page, "List: Scored").get_by_role("article")).to_contain_text(
        ["RICE 40", "RICE 3"]
    )
    seeds, fence = button(page, "Sort seeds: RICE 40"), button(page, "Mend the fence: RICE 3")
    assert seeds.bounding_box()["x"] < fence.bounding_box()["x"]
    assert seeds.bounding_box()["y"] < fence.bounding_box()["y"]
    fence.click()
    expect(page.get_by_label("Title", exact=True)).to_have_value("Mend the fence")


def test_the_heatmap_counts_each_task_once_a_day(page, state):
    log = f"\n## Changelog\n\n### {day(-8)} - Update\n- Dug.\n"
    write(state / "dig.md", task_text("Dig", log, created_at=day(-15), updated_at=day(-1)))
    write(state / "sow.md", task_text("Sow", created_at=day(-1), updated_at=day(-1)))
    expect(tab(page, "All Tasks")).to_contain_text("6")
    set_layout(page, "Activity")
    cards = page.get_by_role("article")
    expect(page.get_by_text("2 tasks on 3 days, at most 2 on one")).to_be_visible()
    expect(cards).to_contain_text(["Dig", "Sow"])
    page.locator(f"[data-day='{day(-1)}']").focus()
    press(page, "ArrowLeft")
    expect(page.locator(f"[data-day='{day(-8)}']")).to_be_focused()
    expect(cards).to_have_count(1)
    page.get_by_label("Created", exact=True).check()
    expect(page.get_by_text("2 tasks on 2 days, at most 1 on one")).to_be_visible()


def test_every_layout_draws_only_a_screenful_of_many_tasks(visit, tmp_path):
    with serving(make_vault(tmp_path / "large", 2000, 0)) as server:
        page = visit(server.url)
        for label, selector in LAYOUTS.items():
            set_layout(page, label)
            expect(page.locator(selector)).to_be_visible()
            assert page.locator("[data-task]").count() < 250, label
