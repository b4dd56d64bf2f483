from playwright.sync_api import expect

from tests.browser.driver import press, settle, widget
from tests.labs.contest.test_competition import published


def test_a_folder_stays_through_a_bad_file_and_another_view_and_is_missed_after_a_reload(visit, tmp_path):
    for (name, data), folder in zip(published().items(), ("texts", "ranks"), strict=True):
        (tmp_path / "class" / folder).mkdir(parents=True)
        (tmp_path / "class" / folder / name).write_bytes(data)
    page = visit("/contest")
    press(page, "Analyse a competition")
    widget(page, "competition_folder").locator("input").set_input_files(tmp_path / "class")
    status, answer = widget(page, "competition_status"), widget(page, "answer")
    expect(status).to_contain_text("In use: class/ranks/a.position")
    expect(answer).to_contain_text("33.3% of pairs swapped")
    bad = {"name": "bad.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,2\n"}
    widget(page, "competition").locator("input").set_input_files(bad)
    expect(status).to_contain_text("Line 1 of bad.csv")
    press(page, "Play")
    press(page, "Analyse a competition")
    expect(status).to_contain_text("In use: class/texts/a.trectext")
    expect(answer).to_contain_text("33.3% of pairs swapped")
    page.reload()
    settle(page)
    expect(widget(page, "absent_competition")).to_contain_text("class/texts/a.trectext")
    expect(answer).to_contain_text("This sample is simulated")
