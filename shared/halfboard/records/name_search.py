"""Finding a player or an event by name, whatever the case, accents and order of the words."""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and a mark, and a curly apostrophe.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "\N{RIGHT SINGLE QUOTATION MARK}": "'"}
)
_WORD = re.compile(r"[^\s,.\N{EN DASH}\N{EM DASH}-]+")
_BETWEEN_PLAYERS = {"v", "vs", "versus", "against", "gegen", "contra", "and", "und", "y", "&", "/"}


def search_key(name: str) -> str:
    """Return the name without case or accents. It is stored, so a change needs a migration."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_PLAIN)


def search_words(query: str) -> list[str]:
    """Return the words that must all occur in the search key of one player's name."""
    key = search_key(query.strip())
    return _WORD.findall(key) or [key]


def game_search_words(query: str) -> list[str]:
    """Return the words to find among a game's players and event, as in "Tal vs Fischer"."""
    words = search_words(query)
    return [word for word in words if word not in _BETWEEN_PLAYERS] or words


def is_found(name: str, query: str) -> bool:
    key = search_key(name)
    return all(word in key for word in search_words(query))
