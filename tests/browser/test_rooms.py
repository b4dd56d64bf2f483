"""A lecturer and her class's phones, on a server of their own that gets killed."""

import contextlib
import csv
import json
import os
import re

import openpyxl
import pytest
import segno
from click.testing import CliRunner
from playwright.sync_api import expect

from gtrank.cli import main
from gtrank.location import ADDRESS_VARIABLE, DATA_VARIABLE, PRINTED_PASSPHRASE_VARIABLE
from gtrank.model.edits import with_tactics
from gtrank.model.tactics import GAME
from tests.browser.axe import serious_findings
from tests.browser.driver import (
    free_port,
    new_visitor,
    press,
    select,
    server_process,
    settle,
    wait_out_double_click,
    widget,
)
from tests.markets import preset
from tests.reference import Slow
from tests.rooms.client import Room

PUBLIC = "https://lectern.example/gtrank"


class Server:
    """It comes back at the same address, with the same rooms."""

    def __init__(self, folder, stack):
        self._folder, self._stack, self._port = folder, stack, free_port()
        self._process = None

    def start(self):
        """Unless it is running."""
        if self._process is None:
            environment = os.environ | {ADDRESS_VARIABLE: PUBLIC, DATA_VARIABLE: str(self._folder)}
            environment[PRINTED_PASSPHRASE_VARIABLE] = "for other machines"  # as with --room
            self.address, self._process = self._stack.enter_context(server_process(self._port, env=environment))

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process = None


class Lecture:
    def __init__(self, browser, server, folder, stack):
        self._browser, self._folder, self._stack = browser, folder, stack
        self.start_server, self.kill_server = server.start, server.kill
        self.start_server()
        self.address = server.address
        self.page = self.device("/room", viewport={"width": 1280, "height": 720})
        settle(self.page)

    def device(self, path, **options):
        page = self._stack.enter_context(new_visitor(self._browser, **options)).new_page()
        page.goto(self.address + path)
        return page

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def click(self, name):
        wait_out_double_click(self.page)
        self.button(name).click()
        settle(self.page)

    @property
    def code(self):
        return self.page.locator(".gt-code").inner_text()

    def phone(self, name=None):
        page = self.device(f"/play/{self.code.lower()}", viewport={"width": 390, "height": 740}, has_touch=True)
        if name:
            page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join").tap()
        expect(page.locator("#who bdi")).to_be_visible()
        return page

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def download(self, label):
        with self.page.expect_download() as started:
            self.button(label).click()
        started.value.save_as(path := self._folder / started.value.suggested_filename)
        return path


@pytest.fixture(scope="module")
def room_server(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Server(tmp_path_factory.mktemp("rooms"), stack)


@pytest.fixture
def lecture(browser, room_server, tmp_path):
    with contextlib.ExitStack() as stack:
        yield Lecture(browser, room_server, tmp_path, stack)


def choose(phone, name, outcome="has arrived"):
    phone.get_by_role("radio", name=name).tap()
    expect(phone.locator("#status")).to_contain_text(outcome)


def test_a_class_plays_two_rounds_through_a_killed_server(lecture):
    page = lecture.page
    press(page, "Students type their names")
    lecture.button("Open a room").dblclick()
    link = f"{PUBLIC}/play/{lecture.code}"
    expect(page.locator(".gt-code")).to_have_attribute("href", link)
    image = segno.make_qr(link, error="m").png_data_uri(scale=8, border=3)
    expect(page.locator(".gt-invitation img")).to_have_attribute("src", image)
    names = ["<b>Ann</b> :red[x]", "=Bob", "Cy"]
    metro, star, buzz = phones = [lecture.phone(name) for name in names]
    lecture.sees("3 players joined")
    lecture.sees(names[0])
    expect(metro.get_by_text("You are Metro Daily.")).to_be_visible()

    lecture.click("Open round 1")
    for phone in phones:
        choose(phone, "Celebrities")
    assert serious_findings(metro) == []
    lecture.sees("3 of 3 moved")
    lecture.button("Close round 1").dblclick()
    first = Slow(preset("newsroom")).value((0, 0, 0, 2, 0))[1]
    lecture.sees(f"In round 1 the class gave readers a satisfaction of {first:.1%}")
    lecture.sees("A robot played Town Crier and Content Mill")
    expect(metro.get_by_role("row", name="Celebrities (yours) 38.0 100")).to_be_visible()

    press(page, "Change the rules")
    select(page, "ranker", "Fair shares")
    lecture.click("Open round 2")
    expect(star.get_by_text("New rules. The Shapley ranker.")).to_be_visible()
    expect(metro.get_by_role("heading", name="Round 2", exact=True)).to_be_focused()
    for key in ("Tab", "ArrowDown"):
        metro.keyboard.press(key)
    expect(metro.get_by_role("status").last).to_contain_text("has arrived: \u2068Health")

    lecture.kill_server()
    choose(star, "Celebrities", "has not arrived yet")
    expect(buzz.get_by_text("No connection")).to_be_visible()
    lecture.start_server()
    expect(star.locator("#status")).to_contain_text("has arrived:")
    metro.reload()
    expect(metro.get_by_role("radio", name="Health")).to_be_checked()
    choose(buzz, "Local news")
    lecture.sees("3 of 3 moved")
    lecture.click("Close round 2")
    lecture.sees("In round 2, with the Shapley ranker,")
    chart = widget(page, "welfare_by_round")
    expect(chart.locator(".gt-text", has_text="the Shapley")).to_be_visible()
    expect(chart).to_be_in_viewport(ratio=1)
    curves, area = (chart.locator(part).bounding_box()["width"] for part in (".gt-area > img", ".gt-area"))
    assert curves == pytest.approx(area, abs=2)  # or a point would lie beside its round

    page.reload()
    lecture.sees("Open round 3")
    (secret,) = json.loads(page.evaluate("localStorage['gtrank rooms']")).values()
    assert secret not in page.url + page.content()
    press(page, "Download the results")
    with lecture.download("Moves and scores").open(encoding="utf-8-sig") as file:
        moves = [(row["round"], row["name"], row["move"]) for row in csv.DictReader(file) if row["robot"] == "no"]
    assert moves[3:] == [("2", names[0], "Health"), ("2", "'=Bob", "Celebrities"), ("2", "Cy", "Local news")]
    assert [row[1] for row in openpyxl.load_workbook(lecture.download("Everything"))["Players"].values][1:] == names
    assert "The Shapley ranker" in lecture.download("Debrief").read_text(encoding="utf-8")

    room = Room(lecture.address, lecture.code, secret)
    room.start(scenario=with_tactics(preset("newsroom"), [GAME]).to_dict())
    choose(metro, "Celebrities", "Not sent yet")
    metro.reload()
    choose(metro, "Game the ranker", "arrived: \u2068Celebrities (Game the ranker)")
    metro.get_by_role("radio", name="Health").dblclick()  # its ways open under the pointer
    expect(metro.locator("#status")).to_contain_text("Until then, \u2068Celebrities (Game the ranker)")
    choose(star, "Health", "Not sent yet")
    assert room.close(3)["counts"][:2] == [[0, 1, 0, 0, 0, 0], [0] * 6]
    expect(star.locator("#status")).to_contain_text("so it was not sent")


def write(phone, text, outcome="has arrived"):
    phone.get_by_label("Your text").fill(text)
    phone.get_by_role("button", name="Send this text").tap()
    expect(phone.locator("#status")).to_contain_text(outcome)


def test_a_writing_contest_through_a_killed_server_exports_what_the_command_reads(lecture):
    page = lecture.page
    lecture.click("Open a room")
    ada, ben = lecture.phone(), lecture.phone()
    press(page, "Writing contest")
    lecture.click("Start the contest")
    write(ada, "word " * 61, "it needs from 1 to 60")
    write(ada, "Solar panels <i>rule</i> over every roof.")
    lecture.click("Close round 1")
    expect(ben.get_by_text("<i>rule</i>").first).to_be_visible()
    select(page, "room_stage", "Group 1")
    page.locator('[class*="st-key-text_"]', has_text="<i>rule</i>").get_by_role("button", name="Hide").click()
    expect(ben.get_by_text("[hidden]")).to_be_visible()
    expect(page.get_by_text("<i>rule</i>")).to_have_count(0)
    expect(ada.get_by_text("The lecturer has hidden some of your text.")).to_be_visible()

    press(page, "Change the rules")
    select(page, "room_ranker_1", "Another secret one")
    lecture.click("Open round 2")
    expect(ada.get_by_label("Your text")).to_have_value("Solar panels <i>rule</i> over every roof.")
    write(ada, "Cheap solar panels for all.")
    ben.get_by_label("Your text").fill("A draft on solar")
    ben.reload()
    expect(ben.get_by_label("Your text")).to_have_value("A draft on solar")
    lecture.kill_server()
    write(ben, "A draft on solar panels.", "has not arrived yet")
    lecture.start_server()
    lecture.sees("2 of 2 moved")
    lecture.click("Close round 2")
    expect(ada.get_by_text("The ranker is secret.")).to_be_visible()
    press(page, "Hidden texts")
    lecture.click("Show again")
    expect(page.get_by_text("Hidden texts")).to_have_count(0)
    lecture.click("Reveal the ranker")
    expect(ada.get_by_text("The ranker is “")).to_be_visible()

    press(page, "Download the results")
    export = lecture.download("Writing contest 1")
    assert {"Cheap solar panels for all.", "A draft on solar panels."} <= set(export.read_text("utf-8").split(","))
    found = json.loads(CliRunner().invoke(main, ["contest", str(export), "--json"]).stdout)
    assert (found["documents"], found["games"], found["rounds"]) == (15, 1, 3)
    lecture.sees(f"{found['kendall_distance']:.1%} of pairs swapped")


def test_the_first_click_that_a_restarted_server_allows_is_not_lost(lecture):
    lecture.click("Open a room")
    lecture.phone()
    lecture.click("Open round 1")
    lecture.kill_server()
    expect(lecture.button("Close round 1")).to_be_disabled()
    lecture.start_server()
    lecture.page.wait_for_function("document.querySelector('[data-test-connection-state=CONNECTED]')")
    lecture.button("Close round 1").click()
    lecture.sees("Open round 2")


def test_what_goes_wrong_in_a_real_room(lecture):
    page = lecture.page
    lecture.click("Open a room")
    code, ada = lecture.code, lecture.device("/play", has_touch=True)
    ada.get_by_label("six letters").fill(f" {code[:3].lower()} {code[3:]}")
    ada.keyboard.press("Enter")
    ada.get_by_role("button", name="Join").dblclick()
    troll = lecture.phone()
    nickname = troll.locator("#who bdi").inner_text()
    press(page, "Students: lock the room, names, removing")
    lecture.sees("2 players joined")
    select(page, "player_0", "2. ")
    press(page, "Remove")
    lecture.click("Yes, remove")
    expect(troll.get_by_text("The lecturer has removed you")).to_be_visible()
    select(page, "player_1", "2. ")
    lecture.click("Let back in")
    expect(troll.locator("#who bdi")).to_have_text(nickname)
    expect(troll.get_by_role("heading")).to_have_text("You are in")
    lecture.sees("2 players joined")
    press(page, "Lock the room")
    expect(lecture.device(f"/play/{code}").get_by_role("heading")).to_have_text(f"Room {code} is locked")

    key = lecture.download("Save this room's key").read_text()
    assert key.strip()[7:] not in page.content()
    lecture.page = other = lecture.device(page.url.removeprefix(lecture.address))
    expect(other.get_by_role("link", name="Join as a student")).to_have_attribute("href", f"{PUBLIC}/play/{code}")
    other.get_by_role("textbox", name="The room's key").fill(key)
    lecture.click("Return to the room")
    assert key.strip()[7:] not in other.url + other.locator("body").inner_text()

    other.goto(f"{lecture.address}/lessons")
    lecture.click("Put this to the room")
    expect(page.get_by_role("button", name="Close the vote")).to_be_visible()  # the first device follows
    expect(ada.get_by_role("radio", name="She moves to A")).to_be_visible()
    ada.context.set_offline(True)
    choose(ada, "She moves to A", "has not arrived yet")
    ada.context.set_offline(False)
    lecture.sees("1 of 2 voted")
    lecture.click("Close the vote")
    expect(ada.get_by_text("You answered: She moves to A")).to_be_visible()
    expect(ada.get_by_role("table")).to_have_count(0)
    lecture.click("Show the tally")
    expect(ada.get_by_role("row", name="She moves to A (yours) 1")).to_be_visible()

    press(other, "Leave, return from another device, or delete")
    lecture.click("Delete the room")
    lecture.click(f"Delete room {code}")
    expect(ada.get_by_role("heading")).to_have_text("No such room")
    expect(page.get_by_role("button", name="Open a room")).to_be_visible()


def test_a_student_in_a_rehearsal_loses_nothing_without_a_word(lecture):
    page = lecture.page
    press(page, "Students type their names")
    lecture.click("Rehearse with robot students")
    ada = lecture.phone("Aad")
    expect(ada.get_by_text("This is a rehearsal")).to_be_visible()
    ada.get_by_text("Correct your name").tap()
    expect(ada.get_by_label("Your name")).to_have_value("Aad")
    ada.get_by_label("Your name").fill("Ada")
    ada.get_by_role("button", name="Save my name").tap()
    expect(ada.locator("#who bdi")).to_have_text("Ada")

    press(page, "Writing contest")
    press(page, "Change the rules")
    select(page, "room_ranker_0", "BM25")
    lecture.kill_server()
    lecture.start_server()
    page.reload()
    lecture.sees("Start the contest")
    press(page, "Timer: off")
    select(page, "seconds", "After 1 week")
    lecture.click("Start the contest")
    lecture.click("Add 1 day")
    lecture.sees("8 days left")
    closing = page.get_by_text(re.compile("^Closes ")).inner_text().removeprefix("Closes ")
    expect(ada.locator("#clock")).to_contain_text(closing.rpartition(",")[0])
    ada.get_by_label("Your text").fill("Half a thought")
    lecture.click("Close round 1")
    expect(ada.locator("#unsent")).to_contain_text("Half a thought")
    lecture.click("Reveal the ranker")
    expect(ada.get_by_text(re.compile("The ranker is “.*BM25"))).to_be_visible()
    lecture.click("Open round 2")
    expect(ada.locator("#unsent")).to_contain_text("still in your editor")
    expect(ada.get_by_label("Your text")).to_have_value("Half a thought")
    lecture.click("Close round 2")
    press(page, "Change the rules")
    lecture.click("Start a new contest")
    expect(ada.locator("#unsent")).to_contain_text("Copy them if you want to keep them.Half a thought")
    ada.get_by_role("button", name="Discard").tap()
    expect(ada.locator("#unsent")).to_have_count(0)

    lessons = page.context.new_page()
    lessons.goto(f"{lecture.address}/lessons")
    expect(lessons.get_by_role("button", name=f"Put this to the rehearsal {lecture.code}")).to_be_visible()
    lecture.click("End the rehearsal")
    lecture.sees("1 player joined this rehearsal")
    lecture.click("Keep it and leave")
    lecture.click("Open a room")
    expect(lessons.get_by_role("button", name=f"Put this to the room {lecture.code}")).to_be_visible()
    expect(ada.get_by_label("Your text")).to_be_visible()
