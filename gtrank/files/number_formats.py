"""What a workbook's number format shows a number as, since that changes what the number means."""

import re
from typing import Literal

from gtrank.files.numbers import names_a_currency
from gtrank.files.units import Unit, unit_in

# Under "percent" 0.5 shows as 50%. Under "percent sign" it shows as 0.5%, for the sign is only text.
Kind = Literal["number", "date", "percent", "percent sign", "money"]
_BUILT_IN: dict[Kind, tuple[int, ...]] = {
    # 27 to 36 and 50 to 58 are Chinese, Japanese and Korean; 59 and above are Thai.
    "date": (*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59), *range(71, 82)),
    "percent": (9, 10, 67, 68),
    "money": (5, 6, 7, 8, 42, 44),
}
BUILT_IN = {str(number): kind for kind, numbers in _BUILT_IN.items() for number in numbers}
_NO_CODE = re.compile(
    r"""
    "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*]  # text that is shown
    | [_*]. | \[(?![hms]+])[^]]*] | General | G/\w+  # padding, colours, conditions, and the format of no format
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DATE = re.compile(r"[dmyhs]|aaa|(?<![0#?.])e", re.IGNORECASE)  # aaa is a weekday, and e the year of an era


def _code_and_text(format_code: str) -> tuple[str, str]:
    text = "".join("".join(parts) for parts in _NO_CODE.findall(format_code))
    return _NO_CODE.sub("", format_code).partition(";")[0], text


def unit_of(format_code: str) -> Unit:
    """Under `£0.0"m"`, 1.2 is in millions. Each comma after the digits divides what is shown by 1,000."""
    code, text = _code_and_text(format_code.partition(";")[0])
    unit = unit_in(f"{text} {re.sub(r'[0#?.,]', '', code)}", is_expected=True)
    return unit._replace(multiple=1) if re.search(r"[0#?],+(?![0#?,])", code) else unit


def kind_of(format_code: str) -> Kind:
    code, text = _code_and_text(format_code)
    if _DATE.search(code):
        return "date"
    if "%" in code:
        return "percent"
    if "%" in text or "％" in text:
        return "percent sign"
    return "money" if names_a_currency(code + text) else "number"
