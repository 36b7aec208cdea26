"""Whose an identifier is, from the words before it. When in doubt it is the author's, which warns."""

from primeter.analysis.text.identifiers.passage import Passage, any_of, compiled, whole
from primeter.analysis.text.identifiers.recogniser import Hit
from primeter.domain.category import Category
from primeter.domain.finding import Facet, Subject

_RELATION = any_of(r"""
    mum mom mother dad father parents sister brother son daughter wife husband partner (?:girl|boy)?friend ex boss
    neighbou?r grand(?:ma|pa|mother|father) aunt uncle cousin roommate landlord colleague
    madre padre mamá papá herman[oa] hij[oa] amig[oa] novi[oa] espos[oa] jef[ea] vecin[oa] abuel[oa]
    mutter vaters? mama papa schwester bruders? sohn tochter freund(?:in|es)? frau mann chef nachbar(?:in|n)? oma opa
    mère père s(?:œ|oe)ur frère fils fille amie? copain copine mari femme voisine?
    mamma pappa mor(?:a|en)? far(?:en)? søster(?:en|a)? søstra bror(?:en)? sønnen datteren venn(?:en|inna) kona naboen
""")
_THING = any_of(r"""
    number num digits phone cell mobile e-?mail address addy house home place flat apartment card ssn social passport
    licen[cs]e id ip iban account password pin key token n[uú]m[eé]ro tel[eé]fono m[oó]vil correo direcci[oó]n casa
    tarjeta dni contraseña \w*nummer(?:et)? handy adressen? \w*karte passwort téléphone portable mail carte mot_de_passe
    e-?post(?:en)? passord(?:et)? kort(?:et)?
""")
_MY = any_of("my our mi mis meine?[rsmn]? mon ma mes")
_NAME = rf"(?!{_THING}|seguridad|cuenta|contacto|identi|s[ée]cu|compte|whatsapp)(?-i:[A-ZÆØÅÉ][^\WA-Z\d]+)"
_OWNER = any_of(r"""
    his her their \w+(?<!\bit)(?<!that)(?<!here)(?<!what)(?<!\blet)(?<!\bwho)(?:'s|s') su seine? ihre? son sa leur
    hans hennes deres
""")
_THEIRS = whole(rf"""
    {_OWNER}(?:_(?!{_MY}\b)[\w']+){{0,2}}?_{_THING} {_NAME}(?<=s)_(?:\w*nummer|adresse) {_THING}_(?:hans|hennes|deres)
    (?:call|text|ring|phone|e-?mail|message|reach|contact|visit)_(?:him|her|them) ll[aá]mal[aoe] appelle[z]?-l[ea]
    ruft?_(?:ihn|(?-i:sie)) ring_(?:ham|han|henne)
    (?:s?he|they)(?:'s|'re|_is|_are|_can_be_reached|_live|_moved)_(?:at|on|to)
    lives_(?:at|on|in) vive wohnt (?:il|elle|han|hun|{_RELATION}(?:_min?)?)_(?:habite|bor|lived|moved)
    {_MY}_{_RELATION}(?=_(?:at|on|live|al|unter|au)\b|:)
    {_THING}_(?:de|von|til)_(?:(?:{_MY}_)?{_RELATION}(?:_min?)?|{_NAME})
    {_THING}_meine[rs]_{_RELATION}
""")
_OWN = whole(r"""
    i(?!\s\Z) me my mine we us our mi mis yo vivo ll[aá]mame ich mich mir meine? unsere? je moi mon ma notre
    jeg meg min mitt vi oss vår
""")
_SPEAKERS = rf"(?i)(?P<theirs>{_THEIRS})|{_OWN}"
_CLAIMED = rf"\b{_MY} (?:\w+ )?{_THING}(?: is| es| ist| est)?\W*\Z"

_SERVICE = whole(r"""
    (?:hot|help|life|tip_?|crisis_|info)line samaritans crime_?stoppers customer_(?:service|support|care) box_office
    (?:call|contact|ring|phone)_(?:the_)?(?:police|sheriff|senator) switchboard for_(?:tickets|reservations)
    atención_al_cliente línea_de_ayuda kunden(?:dienst|service) telefonseelsorge service_client numéro_vert
    kundeservice hjelpetelefon\w* legevakt\w*
""")
_VENUE = whole(r"""
    gig concert show event festival exhibition venue restaurant caf[eé] bar pub club shop store market museum gallery
    theat(?:re|er) cinema library church hotel hospital clinic office(?!:) headquarters hq company station fire crash
    concierto restaurante tienda museo oficina konzert laden büro veranstaltung magasin musée bureau konsert(?:en)?
    restauranten butikken kontoret museet
""")
_LINKING = any_of(r"""
    is was will be located opens? opened starts? held now tonight today tomorrow at on in number phone address
    es está será en la el ist findet der im am est a lieu au à er blir ligger i på
""")
_AT_A_VENUE = rf"(?<!\bmy )(?<!\bour )(?<!\bmi ){_VENUE}(?:'s)?(?: {_LINKING}){{0,5}}[ :(]{{1,3}}\Z"
_EARLIER_SENTENCES = r"(?s).*(?:[^\W\d]{4}[.!?]+\s|\n\n)(?=\s*\S)"
_SAME_CLAUSE = r"[^,;]{0,30}"
_CAN_BE_PUBLIC = (Category.PHONE, Category.EMAIL, Category.ADDRESS, Category.LOCATION)


def subject_of(passage: Passage, hit: Hit) -> Subject:
    start = max(0, hit.start - 80)
    if earlier := compiled(_EARLIER_SENTENCES).match(passage.lower, start, hit.start):
        start = earlier.end()
    if hit.category in _CAN_BE_PUBLIC and _is_public(passage, hit, hit.start - start):
        return Subject.MENTION
    speakers = list(compiled(_SPEAKERS).finditer(passage.text, start, hit.start))
    if (
        speakers
        and speakers[-1]["theirs"]
        and compiled(_SAME_CLAUSE).fullmatch(passage.text, speakers[-1].end(), hit.start)
    ):
        return Subject.OTHER
    return Subject.SELF


def _is_public(passage: Passage, hit: Hit, reach: int) -> bool:
    if hit.facet is Facet.HOME or passage.before(hit.start, _CLAIMED, reach):
        return False
    return hit.public or any(
        passage.before(hit.start, lead, reach) for lead in (_AT_A_VENUE, rf"{_SERVICE}(?:(?!{_OWN}).){{0,30}}\Z")
    )
