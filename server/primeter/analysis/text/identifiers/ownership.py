"""Whose an identifier is, from the words before it. When in doubt it is the author's, which warns."""

from primeter.analysis.text.identifiers.passage import Passage, any_of, compiled, whole
from primeter.analysis.text.identifiers.recogniser import Hit
from primeter.domain.category import Category
from primeter.domain.finding import Facet, Subject

_RELATION = any_of(r"""
    mum mom mother dad father parents sister brother son daughter wife husband partner (?:girl|boy)?friend ex boss
    neighbou?r grand(?:ma|pa|mother|father) aunt uncle cousin roommate landlord colleague
    madre padre mamá papá herman[oa] hij[oa] amig[oa] novi[oa] espos[oa] jef[ea] vecin[oa] abuel[oa]
    mutter vater mama papa schwester bruders? sohn tochter freund(?:in|es)? frau mann chef nachbar(?:in|n)? oma opa
    mère père s(?:œ|oe)ur frère fils fille amie? copain copine mari femme voisine?
    mamma pappa mora?(?:en)? far(?:en)? søster(?:en|a)? bror(?:en)? sønnen datteren venn(?:en|inna|innen) kona naboen
""")
_MY = any_of("my our mi mis meine?[rsmn]? mon ma mes")
_LIVES = any_of("lives lived moved vive wohnt habite")
_THEIRS = whole(rf"""
    his her their him them (?:s?he|they)(?:'s|'re)? \w+(?<!\bit)(?<!that)(?<!here)(?<!what)(?<!\blet)(?<!\bwho)'s
    (?<!\bi\s){_LIVES} {_MY}_{_RELATION}(?=_(?:at|on|live|al|unter|au)\b|:) (?:de|von|til)_(?:{_MY}_)?{_RELATION}(?:_mi(?:n)?)?
    meine[rs]_{_RELATION} {_RELATION}_(?:min_|mi_)?bor
    su_(?:n[uú]mero|tel[eé]fono|m[oó]vil|correo|direcci[oó]n|tarjeta|dni|contraseña) ll[aá]ma(?:l[aoe])
    seine? ihre? ihn son_(?:num[ée]ro|adresse|mail|e-mail|portable|mot) sa_carte leur appelle[z]?-l[ea] hans hennes
    deres henne ham (?:han|hun)_bor
""")
_OWN = whole(r"""
    i i'm me my mine we us our mi mis yo vivo ll[aá]mame ich mich mir meine? unsere? je j'habite moi mon ma notre
    jeg meg min mitt vi oss vår
""")
_SPEAKERS = rf"(?P<theirs>{_THEIRS})|{_OWN}"
_SERVICE = whole(r"""
    (?:hot|help|life|tip|crisis_|info)line samaritans crime_?stoppers customer_(?:service|support|care) box_office
    police sheriff switchboard senator congress\w* atención_al_cliente línea_de_ayuda policía kunden(?:dienst|service)
    telefonseelsorge polizei service_client numéro_vert kundeservice hjelpetelefon\w* legevakt\w* politiet
""")
_VENUE = whole(r"""
    gig concert show event festival exhibition venue restaurant caf[eé] bar pub club shop store market museum gallery
    theat(?:re|er) cinema library church hotel hospital clinic office headquarters hq company business station
    tickets reservations bookings fire crash concierto restaurante tienda museo oficina konzert laden büro
    veranstaltung magasin musée bureau konsert(?:en)? restauranten butikken kontoret museet
""")
_SENTENCE_END = r"(?s).*(?:[^\W\d]{3}[.!?]+\s|\n\n)(?=\s*\S)"
_CAN_BE_PUBLIC = (Category.PHONE, Category.EMAIL, Category.ADDRESS)


def subject_of(passage: Passage, hit: Hit) -> Subject:
    start = max(0, hit.start - 80)
    if earlier := compiled(_SENTENCE_END).match(passage.lower, start, hit.start):
        start = earlier.end()
    speakers = list(compiled(_SPEAKERS).finditer(passage.lower, start, hit.start))
    is_own = bool(speakers) and not speakers[-1]["theirs"]
    if hit.category in _CAN_BE_PUBLIC and hit.facet is not Facet.HOME and _is_public(passage, hit, start, is_own):
        return Subject.MENTION
    if speakers and not is_own and hit.start - speakers[-1].end() <= 40:
        return Subject.OTHER
    return Subject.SELF


def _is_public(passage: Passage, hit: Hit, start: int, is_own: bool) -> bool:
    reach = hit.start - start
    if hit.public:
        return not passage.before(hit.start, r"\bmy (?:\w+ )?(?:number|phone|e-?mail|address)(?: is)?\W*\Z", reach)
    if passage.before(hit.start, rf"{_SERVICE}(?:(?!{_OWN}).){{0,30}}\Z", reach):
        return True
    return not is_own and passage.before(hit.start, rf"{_VENUE}[^,;]{{0,24}}\Z", reach) is not None
