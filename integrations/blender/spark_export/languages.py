"""Telling a language tag from a short word."""

import re

# Nearly any three letters are some language's code, as "car" and "hit" are, so only those in common use count.
TWO_LETTERS = """
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el en eo
    es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka
    kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng
    nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su
    sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
THREE_LETTERS = "arz ast bho ceb chr ckb cmn fil gsw haw hmn kab kok mai nds nso prs quz sco tok wuu yue"
LANGUAGES = {*TWO_LETTERS.split(), *THREE_LETTERS.split()}
# A language, and perhaps a script and a region. Case counts, which keeps out "Bo", "BG" and "lo-fi".
TAG = r"(?P<language>[a-z]{2,3})([-_][A-Z][a-z]{3})?([-_]([A-Z]{2}|[0-9]{3}))?"


def is_language_tag(text: str) -> bool:
    tag = re.fullmatch(TAG, text)
    return tag is not None and tag["language"] in LANGUAGES


def resembles_language_tag(text: str) -> bool:
    """Whether it would be one in another case."""
    tag = re.fullmatch(TAG, text, re.IGNORECASE)
    return tag is not None and tag["language"].lower() in LANGUAGES
