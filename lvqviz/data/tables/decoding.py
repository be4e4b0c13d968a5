"""From bytes to text. Nothing is guessed from the letters, since detectors are often wrong on a small table."""

import json
import re

from lvqviz.data.dataset import DataError
from lvqviz.data.wording import quoted

# The app offers these encodings, which spreadsheets write in different parts of the world.
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac_roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "utf-8": "Unicode (UTF-8)",
}
CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x19]")


def unicode_encoding(content: bytes) -> str | None:
    """What a byte-order mark says, or UTF-8 if the bytes are valid in it, and otherwise None."""
    if (marked := json.detect_encoding(content)) in ("utf-16", "utf-32"):  # It gives these names only for a mark.
        return marked
    try:
        content.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8-sig"


def decode(content: bytes, name: str, encoding: str) -> str:
    """Bytes that mean nothing in `encoding` are shown by their code, so that no two names become one."""
    try:
        text = content.decode(encoding, errors="backslashreplace")
    except (LookupError, TypeError, ValueError) as error:
        raise DataError(f"{quoted(str(encoding))} is not an encoding. Try one of {', '.join(ENCODINGS)}.") from error
    if len(CONTROL_CHARACTER.findall(head := text[:2000])) > len(head) / 20:
        raise DataError(f"{quoted(name)} is not text or an Excel workbook. Save the table as CSV (UTF-8) or .xlsx.")
    return text
