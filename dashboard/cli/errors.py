"""Why a command failed, in its reader's words. The system and the parser of options speak only English."""

import errno

from cyclopts import CycloptsError, exceptions

from model.errors import quote
from model.language.messages import Message
from model.language.reader import Reader
from translations import SOURCE_LANGUAGE

BAD_INPUT = 2

_OF_FILES: dict[int | None, str] = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOTDIR: Message("Not a directory"),
    errno.ENOSPC: Message("No space left on device"),
}


def error_text(error: Exception, reader: Reader) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {reader.say(_OF_FILES.get(error.errno, str(error.strerror)))}."
    # The parser's own words say more, such as which option may have been meant.
    is_reworded = isinstance(error, CycloptsError) and reader.language != SOURCE_LANGUAGE
    return reader.say(_of_parser(error) if is_reworded else str(error))


def _of_parser(error: Exception) -> str:
    match error:
        case exceptions.UnknownCommandError(unused_tokens=[word, *_]):
            return Message("There is no command {typed}. --help lists them.", typed=quote(word))
        case exceptions.UnknownOptionError(token=token):
            return Message("There is no option {typed}. --help lists them.", typed=quote(token.keyword or token.value))
        case exceptions.MissingArgumentError(argument=argument) if argument:
            return Message("{option} needs a value. --help says more.", option=argument.name)
        case CycloptsError(argument=argument) if argument:
            return Message("{option} cannot take what it was given. --help says more.", option=argument.name)
    return Message("The command was not understood. --help says how to write it.")
