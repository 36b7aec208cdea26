import re
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import luhn

from primeter.analysis.text.identifiers import find_identifiers
from primeter.domain.finding import Facet

seeded = settings(derandomize=True, deadline=None, max_examples=150)

# Keys are put together here so that secret scanners do not take them for real ones.
AWS_KEY = "AKIA" + "Q7RT2MXP" * 2
GITHUB_TOKEN = "ghp" + "_" + "a1B2c3" * 6
STRIPE_KEY = "sk" + "_live_" + "9zY8xW" * 4
WEB_TOKEN = ".".join(["eyJ" + "hbGciOiJub25l", "eyJ" + "zdWIiOiIxMjMifQ", "c2lnbmF0dXJl"])
PRIVATE_KEY = "-----BEGIN RSA PRIVATE" + " KEY-----\n" + "TUlJ" * 16 + "\n-----END RSA PRIVATE" + " KEY-----"
SEED = "witch collapse practice feed shame open despair creek road again ice least"

# ⟦ and ⟧ mark the exact span of every finding.
FOUND = {
    "phone": [
        "Call me on ⟦+47 912 34 567⟧.",
        "⟦+44 (0)20 7946 0958⟧ after six",
        "⟦+1 (202) 555-0143⟧",
        "⟦(+34) 612 345 678⟧",
        "⟦0047 91234567⟧",
        "⟦(415) 555-2671⟧, any time",
        "just in case ⟦202-555-0143⟧",
        "⟦202.555.0143⟧ hours are flexible",
        "(⟦202-555-0143⟧)",
        "⟦202 555 0143⟧",
        "⟦555-123-4567⟧",
        "⟦555-0143⟧!",
        "⟦07700 900123⟧",
        "⟦07700900123⟧ x",
        "⟦020 7946 0958⟧",
        "⟦06 12 34 56 78⟧",
        "⟦0151 23456789⟧",
        "⟦912 34 567⟧",
        "⟦612 34 56 78⟧",
        "⟦070-123 45 67⟧",
        "⟦98765 43210⟧",
        "⟦(11) 91234-5678⟧",
        "text me ⟦4155551000⟧",
        "my number is ⟦867-5309⟧",
        "call/text:⟦2025550143⟧",
        "Tlf.⟦91234567⟧",
        "Ring meg på ⟦22 33 44 55⟧",
        "Llámame al ⟦612 345 678⟧",
        "Ruf mich an: ⟦030/12345678⟧",
        "📞 ⟦2025550143⟧",
        "⟦2025550143⟧ is my new number",
        "Desk: ⟦202-555-0143 ext. 12⟧",
        "since 2019 ⟦202-555-0143⟧ ⟦202-555-0144⟧ 9am to 5pm",
        "call ⟦07700 900123⟧ 24/7",
        "⟦202-555-0143⟧,⟦202-555-0144⟧/⟦202-555-0145⟧",
        "Nytt nummer: ⟦41234567⟧",
        "https://wa.me/⟦4791234567⟧",
        "😀 ⟦+47\u00a0912\u202f34\u00a0567⟧",
        "⟦202–555‑0143⟧—evenings",
        "⟦２０２－５５５－０１４３⟧。",
        "\u200b⟦202\u200b-555-01\u200d43⟧\u200b",
        "اتصل \u202a⟦+٤٧ ٩١٢ ٣٤ ٥٦٧⟧\u202c",
        "电话⟦+47 912 34 567⟧谢谢",
        "İİ \ud83d ⟦202-555-0143⟧ \udc00",
    ],
    "email": [
        "Write to ⟦Kari.Nordmann+cv@example.co.uk⟧.",
        "<⟦o'neil@example.org⟧>",
        "questions—⟦kari@example.no⟧",
        "⟦kari＠example．no⟧",
        "mailto:⟦kari@example.no⟧",
        "邮箱⟦kari@example.no⟧谢谢",
        "⟦kari@example.com⟧.Thanks",
        "it's ⟦kari at gmail dot com⟧!",
        "mail me at ⟦kari dot nordmann at example dot org⟧",
        "try ⟦kari [at] example [dot] no⟧",
        "try ⟦kari(at)example.no⟧",
        "try ⟦kari @ gmail.com⟧",
        "⟦kari_n@gmail⟧ please",
        "⟦ana arroba hotmail punto es⟧",
    ],
    "payment": [
        "⟦4111 1111 1111 1111⟧ 12/29 cvv ⟦123⟧",
        "⟦5555-5555-5555-4444⟧.",
        "⟦3782 822463 10005⟧",
        "⟦4012888888881881⟧",
        "my card ⟦4222222222222⟧",
        "⟦GB82 WEST 1234 5698 7654 32⟧ thanks",
        "⟦BE68 5390 0754 7034⟧ from 2020",
        "iban:⟦de89370400440532013000⟧",
        "⟦NO93 8601 1117 947⟧",
        "⟦8601.11.17947⟧",
        "sort code ⟦12-34-56⟧, account number ⟦12345678⟧",
    ],
    "government_id": [
        "⟦536-90-4399⟧",
        "my ssn is ⟦536904399⟧",
        "⟦151086 95088⟧",
        "⟦880320-0016⟧",
        "CPR ⟦211062-5629⟧",
        "⟦131052-308T⟧",
        "Steuer-ID ⟦36 574 261 809⟧",
        "⟦54362315K⟧",
        "NIE ⟦X2482300W⟧",
        "⟦2 95 10 99 126 111 93⟧",
        "BSN ⟦111222333⟧",
        "⟦AB 12 34 56 C⟧",
        "my NHS number is ⟦943 476 5919⟧",
        "my SIN is ⟦123 456 782⟧",
        "Aadhaar ⟦2341 2341 2346⟧",
        "⟦390.533.447-05⟧",
        "⟦RCCMNL83S18D969H⟧",
        "Passport no. ⟦C01X00T47⟧, finally",
        "my driver’s license number is ⟦D123-4567-8901⟧.",
        "driving licence: ⟦MORGA657054SM9IJ⟧",
    ],
    "ip_address": ["my IP is ⟦84.208.20.110⟧.", "⟦84.208.20.110⟧:25565", "⟦2a02:fe0:c410::1⟧", "ip ⟦5.9.10.113⟧"],
    "credential": [
        f"⟦{AWS_KEY}⟧",
        f"https://example.com/?token=⟦{GITHUB_TOKEN}⟧",
        f'key="⟦{STRIPE_KEY}⟧"',
        f"Bearer ⟦{WEB_TOKEN}⟧",
        f"oops\n⟦{PRIVATE_KEY}⟧\nhelp",
        "API_KEY=⟦" + "f3a9" * 8 + "⟧",
        "postgres://kari:⟦" + "s3cret" + "⟧@db.example.com/app",
        "my password is ⟦hunter2⟧.",
        "My password for Netflix is ⟦Fluffy2019!⟧ enjoy",
        'the wifi password is "⟦correct horse⟧"',
        "my password is ⟦sunshine⟧ lol",
        "mi contraseña es ⟦gato123⟧",
        "Passwort: ⟦Sommer24⟧",
        "passordet mitt er ⟦Vinter24⟧",
        "my PIN is ⟦4821⟧",
        "The door code is ⟦1984⟧, come up",
        "dørkoden er ⟦4821⟧",
        "WPA2 Key: ⟦7HQ2K9XW4TPL⟧",
        f"my seed phrase is ⟦{SEED}⟧, is that bad?",
        f"Secret Recovery Phrase\nWrite these down and keep them safe.\n⟦{SEED} {SEED}⟧",
        "Recovery phrase\n⟦" + "\n".join(f"{n}. {word}" for n, word in enumerate(SEED.split(), 1)) + "⟧",
    ],
    "location": ["I am at ⟦53.81552, -1.56731⟧.", "⟦59.9139,10.7522⟧", "GPS ⟦6.5244 3.3792⟧ see you"],
    "address": [
        "I live at ⟦221B Baker Street, London NW1 6XE⟧.",
        "⟦742 Evergreen Terrace, Apt 4B, Springfield, OR 97477⟧ is ours",
        "⟦Flat 2, 14 St. John's Road, Leeds⟧, I think",
        "⟦350 W 42nd St⟧. Bring snacks",
        "come to ⟦12 elm road, leeds ls1 4ab⟧",
        "i live at ⟦9 oak close⟧ btw",
        "⟦27 Willow Way⟧",
        "Party on Friday ⟦14 Acacia Avenue⟧",
        "my address is ⟦12 The Maltings⟧",
        "we live at ⟦120 Mile End Road⟧",
        "⟦48 Maple Drive\nSuite 5\nToronto, ON M5V 2T6⟧\nBye",
        "Jeg bor i ⟦Storgata 12B, 2815 Gjøvik⟧ nå",
        "⟦Karl Johans gate 22⟧",
        "⟦Hauptstr. 5, 10115 Berlin⟧",
        "in der ⟦Berliner Straße 17a⟧",
        "⟦Lindenweg 3⟧",
        "⟦Calle de Alcalá, 45, 3º B, 28014 Madrid⟧",
        "vivo en la ⟦calle mayor 5⟧",
        "J'habite au ⟦12 bis rue de la Paix, 75002 Paris⟧",
        "⟦Via Roma 17, 00184 Roma⟧",
        "⟦Keizersgracht 123, 1015 CJ Amsterdam⟧",
        "⟦Na Příkopě 28, 110 00 Praha⟧",
        "⟦PO Box 1234⟧",
        "on ⟦the corner of Elm and Main⟧",
    ],
}

HARMLESS = [
    "",
    "🌅🌅",
    "Call me on 12.03.2024 or 2024-03-12 10:30",
    "call between 0900-1700 or 10.30-11.45",
    "my phone has 1048576 pixels",
    "The answer is 31415926",
    "error message 80070057",
    "Passport 2024-2034",
    "pwd: /home/kari",
    "Season 2 Coronation Street",
    "Hope to get them on DVD at some point in the future",
    "Phone sales 2019-2020",
    "text from 12/03/2024 14",
    "Won 6-4 3-6 7-6, what a call",
    "Call of Duty sold 30 000 000 copies",
    "the phone cost $1299999 or 1 299 999 kr",
    "+1 234 567 followers",
    "Lottery: 04 11 23 35 41",
    "7 14 21 28 35 42",
    "tweet 1234567890123456789 and 4111111111111111003",
    "https://example.com/202-555-0143/4111111111111111?ip=84.208.20.110",
    "ISBN 978-0-306-40615-7 or 0-306-40615-2",
    "Order #112-4567890-1234567",
    "order number 202-555-0143",
    "tracking 9400 1118 9922 3197 4284 90 and 1Z999AA10123456784",
    "EUR/USD 1.0845, 1.0850",
    "rates today: 83.1245, 105.3321",
    "$12.3456, $45.6789",
    "it went 18.2345, 18.2391",
    "here it is: 0.9123, 0.8812",
    "12.3456, 45.6789, 23.4567, 11.2233",
    "12.3456, 45.6789\n23.4567, 11.2233",
    "a 12.3456 45.6789",
    "10.0.19041.1234, 6.1.7601",
    "version 10.1904, 11.2200",
    "I am at 95.81552, -1.56731 or 53.81, -1.56",
    "https://example.com/chart?range=12.3456,45.6789",
    "Never share your seed phrase: anyone who has the words can take every coin that you have ever owned",
    f"Spelling list: {SEED}",
    "my seed phrase is witch collapse practice",
    "WPA2 key: forgotten since 2019",
    "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "550e8400-e29b-41d4-a716-446655440000",
    "@kari2025550143 @kari@mastodon.social logo@2x.png git@example.com",
    "4111 1111 1111 1112",
    "0000 0000 0000 0000 card",
    "GB82 WEST 1234 5698 7654 33",
    "111222333 and 9434765919",
    "my passport expires in 2031",
    "version 84.208.20.110, 1.2.3.4 and 120.0.6099.109",
    "ip 127.0.0.1, 192.168.1.10, 10.0.0.1, 8.8.8.8, 999.1.1.1, ::1 or fe80::1",
    "12:30:45 and 00:1A:2B:3C:4D:5E",
    "my password is too long",
    "My password is wrong!",
    "my password is 20 characters long",
    "my password is expired",
    "Password: ********",
    "password reset link: https://example.com",
    "API_KEY=your_api_key_goes_here",
    "pin 1000 pictures",
    "read the story at yahoo.com",
    "find me at example dot com",
    "contact Kari @kari.co",
    "5 minutes down the road",
    "a 2 way street, a 3 hour drive, in 4 wheel drive",
    "Top 10 Asian Street Food",
    "3 Supreme Court Justices",
    "the 2019 Wall Street bonuses",
    "I moved to Windows 11",
    "Chapter 5 Unit 3",
    "Madrid, 5 Feb 2015 Live",
    "playing live at Studio 54",
    "salí a la calle con mis 2 perros",
    "vivo en Madrid 3 años",
    "Bayern Platz 1, Renegade 2",
]


def only(text):
    (finding,) = find_identifiers(text)
    return finding


@pytest.mark.parametrize(
    ("category", "marked"), [(category, row) for category, rows in FOUND.items() for row in rows], ids=ascii
)
def test_finds_the_exact_span(category, marked):
    spans = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer("⟦[^⟧]*⟧", marked))]
    findings = find_identifiers(re.sub("[⟦⟧]", "", marked))
    assert [(f.category, f.start, f.end) for f in findings] == [(category, *span) for span in spans]


@pytest.mark.parametrize("text", HARMLESS)
def test_passes_over_look_alikes(text):
    assert find_identifiers(text) == []


SUBJECTS = {
    "self": [
        "202-555-0143",
        "My mum lost my number, it's 202-555-0143",
        "I'm at his place, 202-555-0143",
        "Tell them to call 202-555-0143",
        "Here's the new number: 202-555-0143",
        "Lost cat near the church call 202-555-0143",
        "The hotline was busy so text me on 202-555-0143",
        "Her number changed. Reach me on 202-555-0143",
        "My email is info@example.com",
        "I live above the pub at 12 High Street",
        "Jeg bor i Storgata 12",
        "Just moved to 12 High Street",
        "Mi número de Teléfono es 612 34 56 78",
        "Paid the shop: 4111 1111 1111 1111",
    ],
    "other": [
        "Her number is 202-555-0143",
        "my sister's new email is kari@example.com",
        "Call my dad on 07700 900123",
        "text him: 202-555-0143",
        "Sam lives at 12 High Street",
        "His social security number is 536-90-4399",
        "El número de mi hermana es 612 34 56 78",
        "Seine Nummer ist 0151 23456789",
        "Le numéro de Marie est 06 12 34 56 78",
        "Nummeret til moren min er 912 34 567",
        "Hun bor i Storgata 12",
    ],
    "mention": [
        "Call 1-800-273-8255",
        "Ring 0800 111 4444",
        "Write to support@example.com",
        "The helpline is open on 020 7946 0958",
        "the gig is at 12 High Street",
        "Protest outside 10 Downing Street",
        "El concierto es en Calle Mayor 5",
        "Konserten er i Storgata 12",
    ],
}


@pytest.mark.parametrize(("subject", "text"), [(subject, row) for subject, rows in SUBJECTS.items() for row in rows])
def test_says_whose_it_is(subject, text):
    assert only(text).subject == subject


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(202) 555-0143", "+12025550143"),
        ("07700 900123", "+447700900123"),
        ("+44 7700 900123", "+447700900123"),
        ("Ring meg på 91234567", "+4791234567"),
        ("Llámame al 612345678", "+34612345678"),
        ("06 12 34 56 78", "+33612345678"),
        ("Kari@Example.COM", "kari@example.com"),
        ("Kari dot N at gmail dot com", "kari.n@gmail.com"),
        ("12 High St, Leeds", "12 high street"),
        ("Hauptstr. 5", "hauptstrasse 5"),
        ("Hauptstraße 5", "hauptstrasse 5"),
        ("2A02:0FE0:C410:0:0:0:0:1", "2a02:fe0:c410::1"),
    ],
)
def test_gives_the_normal_form(text, value):
    assert only(text).value == value


@pytest.mark.parametrize("text", ["my card is 4111 1111 1111 1111", "ssn 536-90-4399", "my password is hunter2"])
def test_keeps_only_a_digest_of_a_secret(text):
    finding = only(text)
    assert re.fullmatch("[0-9a-f]{6}", finding.value)
    assert not re.search(r"\d", finding.reason)


def test_one_card_has_one_value_however_it_is_written():
    assert only("4111-1111-1111-1111").value == only("4111111111111111").value != only("5555555555554444").value


@pytest.mark.parametrize("text", ["202-555-0143", "text me 867-5309", "4111111111111111", "I live at 9 oak close"])
def test_is_sure_of_own_phone_card_and_home(text):
    finding = only(text)
    assert (finding.subject, finding.rarity) == ("self", 1)
    assert finding.confidence >= 0.9


@pytest.mark.parametrize(
    ("text", "facet"),
    [
        ("We just moved to 12 High Street", Facet.HOME),
        ("12 High Street is my new home", Facet.HOME),
        ("Ich wohne in der Hauptstraße 5", Facet.HOME),
        ("Meet at 12 High Street", None),
        ("Playing live at 12 High Street", None),
    ],
)
def test_knows_a_home_from_another_address(text, facet):
    assert only(text).facet is facet


@pytest.mark.parametrize(
    "text",
    [
        "53.81552, -1.56731",
        "Standort: 53,81552, -1,56731",
        "53.81552° N, 1.56731° W",
        "53°48'55.9\"N 1°34'02.3\"W",
        "53° 48\u2032 56\u2033 N, 1° 34\u2032 2\u2033 W",
        "N 53° 48.931 W 001° 34.039",
        "Latitude: 53.81552\nLongitude: -1.56731",
        "https://maps.google.com/?q=53.81552%2C-1.56731",
        "https://www.google.com/maps/@53.81552,-1.56731,17z",
        "https://www.google.com/maps/place/x/data=!3d53.81552!4d-1.56731",
        "https://www.openstreetmap.org/#map=17/53.81552/-1.56731",
        "https://www.openstreetmap.org/?mlat=53.81552&mlon=-1.56731",
        "geo:53.81552,-1.56731",
    ],
    ids=ascii,
)
def test_coordinates_are_one_fact_however_they_are_written(text):
    finding = only(text)
    assert finding.fact == ("location", "self", Facet.POSITION, "53.816,-1.567")
    assert (finding.latitude, finding.longitude) == pytest.approx((53.81552, -1.56731), abs=2e-4)


def test_reads_a_long_text_of_numbers_to_the_end():
    text = "12-34 5 " * 2000 + "and 202-555-0143"
    assert only(text).end == len(text)


def test_loads_no_number_library_for_plain_text():
    script = (
        "import sys; from primeter.analysis.text.identifiers import find_identifiers; find_identifiers('Up at 6');"
        "sys.exit(bool({'phonenumbers', 'stdnum'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


pieces = st.one_of(
    st.text(st.characters(exclude_categories=()), max_size=8),
    st.text("0123456789 +-().:/@\u200b\ud800", max_size=16),
    st.sampled_from([re.sub("[⟦⟧]", "", row) for rows in FOUND.values() for row in rows]),
)


@seeded
@given(st.lists(pieces, max_size=8).map("".join))
def test_spans_are_in_order_within_the_text_and_apart(text):
    findings = find_identifiers(text)
    assert all(0 <= finding.start < finding.end <= len(text) for finding in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))


@seeded
@given(st.text("😀é\u200b\u0301İ\ud800中 ", max_size=20), st.integers(1, 11), st.sampled_from("\u200b\u2060\ufeff\xad"))
def test_unseen_characters_move_the_span_and_nothing_else(before, cut, unseen):
    number = "202-555-0143"[:cut] + unseen + "202-555-0143"[cut:]
    text = f"{before} {number}{unseen}."
    finding = only(text)
    assert (text[finding.start : finding.end], finding.value) == (number, "+12025550143")


@seeded
@given(st.text("0123456789", min_size=14, max_size=14), st.integers(0, 9), st.sampled_from(["", " ", "-"]))
def test_a_card_is_found_exactly_when_its_check_digit_is_right(body, last, gap):
    number = f"4{body}{last}"
    findings = find_identifiers(gap.join(re.findall("....", number)))
    assert [finding.category for finding in findings] == (["payment"] if luhn.is_valid(number) else [])
