"""Cuts text of any script into words, and judges the rarity of those that the vocabulary does not cover."""

import re
import unicodedata

_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"  # Chinese and Japanese
# To `re` a vowel sign is no letter. Hebrew and Arabic have them, and the scripts from India to Thailand.
_SIGNS = "".join(c for c in map(chr, range(0x590, 0x10A0)) if unicodedata.category(c)[0] == "M")
_PLAIN_WORD = re.compile(r"[a-z0-9]{1,30}")
_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]|[{_SIGNS}]){{1,30}}")
_PAIR = re.compile(rf"(?=([{_UNSPACED}]{{2}}))")  # overlapping, so that one more character shifts nothing
_EVERYDAY = frozenset(
    "的一是不了在人有我他她它你这這那个個们們中来來上下大小为為和到以说說时時要就出会會可也对對生能而子得于着著自之年过過发發"
    "后後里裡用行所然家事成多么麼去如都同现現当當没沒面起看定天分还還好些样樣心本前开開但因只从從想日意无無长長把又点點很最"
    "真太今明吧吗嗎呢啊哈啦呀给給让讓被跟再才快新爱愛情吃回做什怎谁誰两兩三气氣早晚安每感觉覺知道喜欢歡望希加油努力活美朋友"
) | frozenset(map(chr, range(0x3040, 0x30A0)))  # hiragana spells the grammar
_CHARACTER, _LETTER, _SYLLABIC, _RAREST = 2.0, 0.8, 1.5, 6.0  # in nats


def words_in(text: str) -> list[str]:
    """`text` is in lower case. Where there are no spaces, every two characters are a word."""
    return _PLAIN_WORD.findall(text) if text.isascii() else [*_WORD.findall(text), *_PAIR.findall(text)]


def guessed_nats(word: str) -> float:
    """Longer words are rarer. Scripts without capitals mostly leave vowels out, and say more with each sign."""
    if _PAIR.match(word):
        return _CHARACTER * sum(character not in _EVERYDAY for character in word)
    return min(_SYLLABIC * (len(word) - 1.5) if word == word.upper() else _LETTER * (len(word) - 2), _RAREST)
