from playwright.sync_api import expect

from reverie.install.origin import installed_version
from reverie.vault import version_check
from tests.support.board import button


def test_the_cached_answer_shows_as_a_notice_that_leads_to_the_settings(visit, server):
    version_check.save_answer("90.0.0")
    page = visit(server.url)
    expect(page.get_by_text("Reverie 90.0.0 is out.")).to_be_visible()
    button(page, "How to upgrade").click()
    section = page.get_by_role("region", name="Version")
    expect(section).to_contain_text(f"Reverie {installed_version()} from the checkout")
    expect(section.get_by_text("reverie upgrade")).to_be_in_viewport()
    expect(button(page, "How to upgrade")).to_have_count(0)
