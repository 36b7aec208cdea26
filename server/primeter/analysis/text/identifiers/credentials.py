"""Keys, tokens, passwords and codes."""

from functools import partial

from primeter.analysis.text.identifiers.other_numbers import COUNTED
from primeter.analysis.text.identifiers.passage import any_of, compiled, whole
from primeter.analysis.text.identifiers.recogniser import CUED, Recogniser, digest
from primeter.domain.category import Category

_TOKENS = {
    "AWS": r"(?:AKIA|ASIA)[A-Z0-9]{16}",
    "GitHub": r"gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{40,255}",
    "GitLab": r"glpat-[\w-]{20,255}",
    "Google": r"AIza[\w-]{35}|ya29\.[\w-]{30,2000}|GOCSPX-[\w-]{28}",
    "Slack": r"xox[abeprs]-[A-Za-z0-9-]{20,255}|https://hooks\.slack\.com/services/[\w/]{30,100}",
    "Discord": r"https://discord(?:app)?\.com/api/webhooks/\d{10,25}/[\w-]{40,100}",
    "Stripe": r"[sr]k_(?:live|test)_[A-Za-z0-9]{16,255}|whsec_[A-Za-z0-9]{24,255}",
    "model providers": r"sk-(?=[a-z-]{0,40}[A-Z0-9])(?:(?:proj|ant|or|svcacct)-[\w-]{20,255}|[A-Za-z0-9]{20,255})",
    "Hugging Face": r"hf_[A-Za-z0-9]{30,60}",
    "package registries": r"npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,500}",
    "SendGrid": r"SG\.[\w-]{22}\.[\w-]{43}",
    "Telegram": r"\d{8,10}:AA[\w-]{32,34}",
    "JSON web token": r"eyJ[\w-]{8,500}+\.eyJ[\w-]{8,4000}+\.[\w-]{8,1000}",
}
_TOKEN = rf"(?<![\w-])(?:{'|'.join(_TOKENS.values())})(?![A-Za-z0-9])"
_TOKEN_TRIGGERS = ("_", "-", "akia", "asia", "aiza", "ya29", "hooks", "sg.", ":aa", "eyj")
_KEY_LINE = r"-----{} [A-Z ]{{0,12}}PRIVATE KEY(?: BLOCK)?-----"
_PRIVATE_KEY = (
    rf"{_KEY_LINE.format('BEGIN')}(?:(?:[^-]|-(?!----))*+{_KEY_LINE.format('END')}|(?:\s*+[A-Za-z0-9+/=]{{16,}}+)++)"
)
_IN_URL = r"://[^\s:/@]{0,64}+:(?P<it>[^\s/@]{3,128}+)@\w"

_IS = r"(?:is|was|es|era|ist|lautet|est|c'est|er|var)"
_OWNER = r"(?: (?:mitt|min|vårt|for|to|on|de|del|du|für|til)(?: [\w'.-]{1,20}){0,3}?)?"
PASSWORD_NAMES = r"""
    pass(?:word|wd|phrase|code) pwd? contrase[ñn]a (?:wlan-?)?passwort kennwort mot_de_passe mdp passord(?:et)?
    lösenord(?:et)? wachtwoord
"""
NETWORK_KEY_NAMES = r"""
    (?:wpa[23]?(?:[-/]\w{3,4})?|wep|wi-?fi|wlan|wireless|network|network_security|pre-?shared)[-\s]?key
    wpa[23]?[-\s]psk(?=[:=]) (?:wlan|netzwerk)-?(?:netzwerk)?schlüssel cl(?:é|ave)_(?:wi-?fi|wpa[23]?|de_sécurité)
    nettverksnøkkel
"""
_GIVEN = (
    rf"(?:(?:{_OWNER} {_IS}|'s)(?: (?:now|still|just|literally|actually))?:? "
    r"|\"? ?[:=] ?| to (?=\S*\d)| (?=[^\s\d]+\d))"
    r"""\s?["'“„«`]?(?P<it>(?<=["“„«`])[^"“”»`\n]{4,64}(?=["“”»`])"""
    r"""|[^\s"“”«»`]{3,63}[^\s"'“”«»`.,;:?)])"""
)
_PASSWORD, _NETWORK_KEY = (rf"(?i)(?<![^\W_]){any_of(names)}{_GIVEN}" for names in (PASSWORD_NAMES, NETWORK_KEY_NAMES))
_WORD = r"[^\W\d_]+(?:[-'][^\W\d_]+)*"
_SAID_OF_PASSWORDS = any_of(r"""
    \w{3,}(?:ed|ing|ly|ble|ous|less|ful|ive|ish|est) \w+-\w+ wrong right weak strong long short secure insecure safe
    unsafe correct incorrect invalid valid secret private easy hard simple complex good fine great bad awful same
    different gone lost stolen broken forgotten unknown empty blank mine yours here there below above what that this
    nothing something anything dumb stupid shit crap trash garbage rubbish funny lame old new reset unique random
    better worse longer shorter stronger enough dead over back ready important obsolete none null true false sent
    \w+(?:ada|ida|ecta|ura) d[ée]bil falsch sicher unsicher weg abgelaufen geheim schwach faux faible perdu oublié
    expiré feil svakt sterkt hemmelig borte utløpt glemt please help lmao haha
""")
_PLAIN_PASSWORD = (
    rf"(?i)\b(?:my|our|the|wi-?fi|mi|mein|mon|mitt) (?:\w{{1,20}} )?{any_of(PASSWORD_NAMES)}{_OWNER}(?: {_IS}:?|:) '?"
    rf"(?!{_SAID_OF_PASSWORDS}\b)(?P<it>[^\W\d_]{{4,40}}+)(?= ?(?:[^\w\s-]|\n|\Z)| (?:lol|btw|if|haha)\b)"
)
_ASSIGNED_KEY = (
    r"(?i)(?:(?:api|access|secret|private|auth)[ _-]?key|secret|token|bearer)"
    r"""(?: is)?["']?[ :=]{1,3}["']?(?P<it>(?!0x)[\w+/-]{16,512}+(?:\.[\w+/-]{4,512}+){0,3}={0,2})"""
)
CODE_NAMES = r"""
    pin(?:[-\s]?(?:code|kode|number|nummer))?(?:en|n)? passcode otp geheimzahl digicode (?:t[üu]r|zugangs)code
    (?:door|gate|garage|alarm|entry|access|building|lock_?box|key_?safe|keypad|safe|lock)_(?:code|combination)
    (?:unlock|verification|security|2fa|login)_code
    code_(?:to|for)_(?:the|my|our)_(?:\w+_)?(?:door|gate|garage|alarm|safe|lock_?box)
    (?:dør|port|alarm|engangs)koden? koden_til_(?:døra|døren|porten|alarmen)
    c[óo]digo_de_(?:la_)?(?:puerta|alarma|acceso|verificación) code_(?:secret|de_la_porte|d'entrée|d'accès)
"""
_CODE = (
    rf"(?i)(?!(?<!my )pin \d+ [a-z]){whole(CODE_NAMES)}{_OWNER}(?: {_IS})?(?: now| still)?[ :=#]{{0,3}}"
    rf"(?P<it>\d{{3}}[- ]\d{{3}}|\d(?:[- ]\d){{3,5}}|[A-D]?\d{{4,8}}[A-D]?|\d\d[A-D]\d\d)"
    rf"(?![\w%]|[-.,/:]\d| {any_of(COUNTED)}\b)"
)
_PLACEHOLDER = (
    r"(?i)[\W_x]+|[<{$%\[(].*[>}%\])]|\$[A-Z_]+|https?:.*|~?/\w+/.*|.*[(\[]|[@#].*[^\W\d]|.*(?:your|xxxx|\.\.\.).*"
)


def _secret(written: str) -> str | None:
    return None if compiled(_PLACEHOLDER).fullmatch(written) else digest(written)


def _password(written: str) -> str | None:
    """Any plain word may follow "the password is", so this takes only what does not read as one."""
    word = written.rstrip("!")
    is_plain = compiled(r"[^\w@$#*]*" + _WORD + r"[^\w@$#*]*").fullmatch(word) and not compiled("[a-z][A-Z]").search(
        word
    )
    return None if is_plain or compiled(r"\d{1,3}\+?-[a-z]+|\d+%|\d\d?-\d\d?").fullmatch(word) else _secret(written)


def _random_key(written: str) -> str | None:
    return _secret(written) if len(compiled(r"\d[A-Za-z]|[A-Za-z]\d").findall(written)) >= 3 else None


_credential = partial(Recogniser, Category.CREDENTIAL, bare=CUED)
_PASSWORD_TRIGGERS = ("pass", "pw", "contrase", "kennwort", "mdp", "lösenord", "wachtwoord")
_NETWORK_KEY_TRIGGERS = ("key", "psk", "schlüssel", "clé", "clave", "nøkkel")

CREDENTIALS = (
    _credential("private key", _PRIVATE_KEY, digest, triggers=("private key",)),
    _credential("secret key", _TOKEN, digest, triggers=_TOKEN_TRIGGERS),
    _credential("password", _IN_URL, _secret, triggers=("://",)),
    _credential("secret key", _ASSIGNED_KEY, _random_key, bare=0.9, triggers=("key", "secret", "token", "bearer")),
    _credential("password", _PASSWORD, _password, bare=0.95, triggers=_PASSWORD_TRIGGERS),
    _credential("Wi-Fi key", _NETWORK_KEY, _password, bare=0.95, digits=1, triggers=_NETWORK_KEY_TRIGGERS),
    _credential("password", _PLAIN_PASSWORD, _secret, bare=0.8, triggers=_PASSWORD_TRIGGERS),
    _credential(
        "PIN or access code", _CODE, bare=0.92, digits=4, triggers=("pin", "cod", "cód", "kod", "otp", "comb", "geheim")
    ),
)
