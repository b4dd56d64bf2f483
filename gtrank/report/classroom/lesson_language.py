"""Telling browsers and screen readers which of a lesson's words are in its own language, and which are English."""

from markupsafe import Markup

from gtrank.basics.language import direction
from gtrank.content.lesson_words import Wording


def marked(text: str, wording: Wording, language: str = "", element: str = "span") -> str:
    """For a template, where `text` stands among words of another language. It is in the lesson's, unless told."""
    if wording.is_english:
        return text
    tag = language or wording.language
    return Markup('<{0} lang="{1}" dir="{2}">{3}</{0}>').format(element, tag, direction(tag), text)
