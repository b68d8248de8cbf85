"""Puts the usual Japanese wordings of AtCoder's constraints into English."""

import re

_JAPANESE = r"[ぁ-んァ-ン一-龥]"
_FORMULA = r"([^ぁ-んァ-ン一-龥]{1,60}?)"
_ALL = r"(?:全て|すべて|いずれも|それぞれ|ともに|共に)?"
_CLASSES = {
    "英小文字": "lowercase letters",
    "英大文字": "uppercase letters",
    "英字": "letters",
    "数字": "digits",
}
_NOUNS = {"正の?整数": "a positive integer", "非負整数": "a non-negative integer", "整数": "an integer"} | {
    "偶数": "an even integer",
    "奇数": "an odd integer",
    "素数": "a prime number",
    "英小文字": "a lowercase letter",
    "英大文字": "an uppercase letter",
}
_WHOLE = (
    (
        rf"^(?:与えられる)?入力(?:され[るた]|中の|で与えられる|の)?(?:数?値|数)?は,?{_ALL}整数$",
        "All values are integers",
    ),
    (rf"^{_FORMULA}(?:ならば|のとき),?{_FORMULA}$", r"If \1, \2"),
    (r"^(?:与えられる|入力の)?グラフは(?=(?:単純|連結|木|かつ|で|な|無向|グラフ)+$)", "The graph is "),
)
_PARTS = (
    ("単純", " simple "),
    ("連結", " connected "),
    (r"木$", " a tree"),
    (r"(?<=[de] )(?:かつ|で|な|無向|グラフ)+", " and "),
    (rf"^{_FORMULA}の長さは", r"the length of \1は"),
    (rf"^{_FORMULA}の総?和は", r"the sum of \1は"),
    (rf"^{_FORMULA}の各文字は", r"each character of \1は"),
    (r"(?<=は)(.*?)(?:のみ)?から(?:なる|成る),?(?:長さが?(.+)の)?文字列$", r"\2の文字列 consisting of \1"),
    (r"長さが?(.+?)の文字列$", r"\1の文字列"),
    (r"consisting of 長さが?(.+?)の,?(.+)", r"of length \1 consisting of \2"),
    (r"はの文字列", "は a string"),
    (r"は(.+)の文字列", r"は a string of length \1"),
    (r"は(.+?)(?:のみ)?から(?:なる|成る)$", r" consists of \1"),
    (
        rf"(?:(?<=は)(?! a string)|(?<=length )){_FORMULA}以上,?{_FORMULA}以下(?:の(.+?整数|整数|偶数|奇数)$)?",
        r"\3 between \1 and \2 ",
    ),
    (rf"は{_FORMULA}以下$", r"は at most \1"),
    (rf"は{_FORMULA}の倍数$", r"は a multiple of \1"),
    (rf"は{_FORMULA}(?:の順列|の並び替え|を並[びべ]替えた(?:もの|数?列|順列))$", r"は a permutation of \1"),
    (rf"{_ALL}(?:互いに|相)?異なる$", " distinct"),
    (r"の(?:いずれか|どちらか)$", ""),
    (r"または|もしくは|(?<=\")か(?=\")", " or "),
    (r"および|及び|と", " and "),
    (rf"は,?{_ALL}", " is "),
)


def in_english(sentence: str) -> str:
    """Returns the sentence as it is, unless all of it can be put into English."""
    if not re.search(_JAPANESE, sentence) or len(sentence) > 200:
        return sentence
    text = re.sub(r"(?:である|です|とする|ことが保証される)+$", "", sentence.replace("、", ", "))
    text = re.sub(rf" (?={_JAPANESE})|(?<={_JAPANESE}) |(?<={_JAPANESE},) ", "", text)
    for pattern, english in (*_WHOLE, *_PARTS):
        text = re.sub(pattern, english, text)
    for pattern, english in (_CLASSES if "consist" in text else _NOUNS).items():
        text = re.sub(pattern, f" {english} ", text)
    return sentence if re.search(_JAPANESE, text) else " ".join(text.split()).removesuffix(" and")
