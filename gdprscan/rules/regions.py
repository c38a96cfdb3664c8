"""Clauses that are plainly meant only for readers outside the EU, the EEA and the UK.

A wrong yes would let a fault through the gate, so a mere mention of a place never counts.
"""

import re
from functools import cache, cached_property

from gdprscan.results import Reading

_ABROAD = """(?:
    united.states(?:.of.america)?|u.s(?:.a)?|usa|us(?=.(?:residents?|states?|consumers|users))
    |(?<=the.)us|(?:certain|other).states|alabama|alaska|arizona|arkansas|californian?|colorado
    |connecticut|delaware|florida|georgia|hawaii|idaho|illinois|indiana|iowa|kansas|kentucky
    |louisiana|maine|maryland|massachusetts|michigan|minnesota|mississippi|missouri|montana
    |nebraska|nevada|new.(?:hampshire|jersey|mexico|york|zealand)|(?:north|south).(?:carolina|dakota)
    |ohio|oklahoma|oregon|pennsylvania|rhode.island|tennessee|texas|utah|vermont|(?:west.)?virginia
    |washington|wisconsin|wyoming|canada|canadian|qu[eé]bec|mexico|mexican|brazil(?:ian)?|argentina
    |chile|colombia|peru|(?:latin|north|south).america|australian?|japan(?:ese)?|(?:mainland.)?china
    |hong.kong|taiwan|(?:south.|republic.of.)?korean?|singapore|malaysia|indonesia|philippines
    |thailand|vietnam|india|israeli?|turkey|türkiye|russia|saudi.arabia|united.arab.emirates|uae
    |egypt|nigeria|kenya|south.african?|switzerland|swiss
)"""
_UNION = r"(?:eu|eea|europe|european)"
_EUROPE = rf"""(?:{_UNION}|gdpr|efta|uk|u.k|united.kingdom|britain|england|scotland|wales|austria
    |belgium|bulgaria|croatia|cyprus|czech\w*|denmark|estonia|finland|france|germany|greece|hungary
    |iceland|ireland|italy|latvia|liechtenstein|lithuania|luxembourg|malta|netherlands|norway|poland
    |portugal|romania|slovakia|slovenia|spain|sweden
)"""
_READERS = "(?:residents?|users?|consumers?|customers?|citizens?|visitors?|members?|individuals)"
_YOU = rf"""(?:
    (?:if|where|when).you.(?:are.|re.)?(?:an?.{_READERS}.)?
    |(?:{_READERS}|people|those).(?:who.(?:are.)?)?
)(?:(?:live|living|resid\w+|located|based).)?"""
_READERS_ABROAD = rf"""(?:
    {_YOU}(?:in|of|from).(?:the.)?(?:(?:state|province|commonwealth).of.)?{_ABROAD}
    |(?:if.you.(?:are|re).an?.)?{_ABROAD}.(?:(?:(?:and|or).)?{_ABROAD}.){{0,9}}(?:based.)?{_READERS}
)"""
_READERS_OUTSIDE = rf"""(?:
    {_YOU}outside.(?:of.)?(?:(?:the|uk|united.kingdom|switzerland|and|or).){{0,8}}{_UNION}
    |non.{_UNION}.{_READERS}
)"""
_NOT_ONLY_ABROAD = rf"""(?:{_EUROPE}|elsewhere|anywhere|worldwide|global|international|outside|non
    |except|other.than|another.country|other.(?:countr|jurisdiction|region|location|place)\w+
    |rest.of)"""
_FOR_EUROPE = rf"(?:{_YOU}(?:in|of|inside|within).(?:the.)?{_UNION}|{_UNION}.(?:and|or).non)"
_OPENING = "(?:(?:note|notice|please|that|for|to|only|however|in|addition|additionally|all).){0,4}"
_SECTION = rf"""(?:
    {_READERS_ABROAD}|ccpa|cpra|caloppa|vcdpa|lgpd|pipeda|pipl|popia|shine.the.light
    |{_ABROAD}.(?:(?:state|consumer|privacy|data|protection|health|specific).){{0,4}}
        (?:rights|notices?|supplement\w*|addendum|disclosures?|requirements|laws|act|only|terms
        |provisions|privacy)
    |(?:rights|notices?|terms|provisions|disclosures|information).for.(?:the.)?{_ABROAD}$
    |^(?:\w{{1,3}}.){{0,3}}(?:{_ABROAD}.?(?:and.)?){{1,9}}(?:\w\w)?$
)"""
# Heading ranks are often careless, so these end a regional section that seems to enclose them.
_CLOSING_SECTION = r"""(?:
    (?:changes|updates|amendments).to.(?:this|our|the|these)|contact(?:ing)?.us|miscellaneous
)"""
_WIDER_AUDIENCE = rf"""(?:
    {_FOR_EUROPE}|from.(?:the.)?{_UNION}|(?:{_YOU}|from.)outside.(?:of.)?(?:the.)?{_ABROAD}
)"""


class Regions:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._headings: dict[str, bool | None] = {}

    def is_non_eu(self, index: int) -> bool:
        clause = self._reading.clauses[index]
        words = _words(clause.text)
        if _has(f"^{_OPENING}{_READERS_OUTSIDE}", words):
            return not _has(_FOR_EUROPE, words)
        if _has(f"^{_OPENING}{_READERS_ABROAD}", words):
            return not _has(_NOT_ONLY_ABROAD, words)
        for heading in reversed(clause.headings):
            if heading not in self._headings:
                self._headings[heading] = None if heading in self._titles else _confines(heading)
            if (confined := self._headings[heading]) is not None:
                return confined and not _has(_WIDER_AUDIENCE, words)
        return False

    @cached_property
    def _titles(self) -> set[str | None]:
        """A title does not confine: "Acme US Privacy Notice" may be all that Europeans get."""
        document = self._reading.document
        top = [block for block in document.blocks if block.role == "heading" and block.level == 1]
        return {document.title, top[0].text if len(top) == 1 else None}


def _confines(heading: str) -> bool | None:
    """None where the heading says nothing of where its readers are."""
    words = _words(heading)
    if _has(_READERS_OUTSIDE, words):
        return not _has(_FOR_EUROPE, words)
    if _has(_EUROPE, words) or _has(_CLOSING_SECTION, words):
        return False
    if _has(_SECTION, words) and not _has(rf"(?:{_NOT_ONLY_ABROAD}|transfer\w*)", words):
        return True
    return None


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _has(pattern: str, words: str) -> bool:
    return _compiled(pattern).search(words) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """In these patterns a full stop stands for the one space between words."""
    return re.compile(rf"\b{pattern}\b".replace(".", "[ ]"), re.VERBOSE)
