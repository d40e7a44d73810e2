"""Fonts that show a sign where the file has a letter: b in Symbol is β."""

_SYMBOL = dict(
    zip(
        "ABCDEFGHIKLMNOPQRSTUWXYZabcdefghijklmnopqrstuvwxyz-@¢£¥«¬\xad®¯°±²³´µ·¸¹º»¼¾ÆÒÓÔÖ×ÞâäÕå",
        "ΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ-≅′≤∞↔←↑→↓°±″≥×∝•÷≠≡≈…—∅®©™√·⇒®™∏∑",
        strict=True,
    )
) | {sign: sign for sign in " !#%&()*+,./0123456789:;<=>?[]_{|}~"}
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": dict(zip("lnou§¨Øßàáâèéêûüýþ ", "●■□◆▪□•←→↑↓→↑↓✗✓☒☑ ", strict=True)),
    "wingdings 2": dict(zip("OPQRST£ ", "✗✓☒☑☒☒□ ", strict=True)),
}
_PRIVATE = 0xF000


def in_font(text: str, font: str) -> str:
    """A sign that is not known here becomes its private code, which is reported and never taken for a letter."""
    signs = _FONTS.get(font.strip().lower())
    if signs is None:
        return text
    shown = []
    for character in text:
        code = ord(character) - _PRIVATE if ord(character) >> 8 == _PRIVATE >> 8 else ord(character)
        shown.append(signs.get(chr(code), chr(_PRIVATE + code)) if 0x20 <= code <= 0xFF and code != 0xA0 else character)
    return "".join(shown)
