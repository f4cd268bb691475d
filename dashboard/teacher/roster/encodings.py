"""The encodings in which a class list may have been saved, when its file does not say."""

import re

from model.language.messages import Message

NAMES = {
    "cp1252": Message("Western European"),
    "mac-roman": Message("Western European, Mac"),
    "cp1250": Message("Central European"),
    "mac-latin2": Message("Central European, Mac"),
    "cp850": Message("Western European, DOS"),
    "iso8859-2": Message("Central European, ISO"),
    "cp1254": Message("Turkish"),
    "cp1257": Message("Baltic"),
    "cp1258": Message("Vietnamese"),
    "cp1251": Message("Cyrillic"),
    "mac-cyrillic": Message("Cyrillic, Mac"),
    "cp1253": Message("Greek"),
    "cp1255": Message("Hebrew"),
    "cp1256": Message("Arabic"),
    "cp874": Message("Thai"),
    "cp932": Message("Japanese"),
    "cp949": Message("Korean"),
    "gb18030": Message("Simplified Chinese"),
    "big5hkscs": Message("Traditional Chinese"),
}
_LANGUAGES = {
    "cp1250": "bs|cs|hr|hu|pl|ro|sk|sl|sq|sr-latn",
    "cp1254": "az|tr",
    "cp1257": "et|lt|lv",
    "cp1258": "vi",
    "cp1251": "be|bg|kk|ky|mk|mn|ru|sr|uk",
    "cp1253": "el",
    "cp1255": "he",
    "cp1256": "ar|fa|ur",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "big5hkscs": "zh-(hant|hk|mo|tw)",
    "gb18030": "zh",
}


def of_language(language: str) -> str:
    """The one that Excel uses on Windows. A few names are too little text to tell one encoding from another.

    >>> of_language("pl-PL"), of_language("es"), of_language("zh-TW")
    ('cp1250', 'cp1252', 'big5hkscs')
    """
    return next((name for name, tags in _LANGUAGES.items() if re.match(rf"(?i)({tags})\b", language)), "cp1252")


def spellings(content: bytes, chosen: str) -> dict[str, str]:
    """The first few words that are in doubt, in each encoding that can read them.

    >>> found = spellings("Ada Peña".encode("mac-roman"), "cp1252")
    >>> found["cp1252"], found["mac-roman"]
    ('Pe–a', 'Peña')
    """
    doubtful = [word for word in re.split(rb'[\s,;"]', content) if not word.isascii()]
    sample = b" ".join(list(dict.fromkeys(doubtful))[:3])
    read = {name: sample.decode(name, errors="replace") for name in NAMES}
    return {name: text for name, text in read.items() if name == chosen or "\ufffd" not in text}
