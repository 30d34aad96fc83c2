"""The shapes of clauses, as patterns over the tags of `lexicon`. A digit is a seat."""

import re

SEAT = "[0-3#]"
_OWN = "[^0-3#zNnDX]"
"""A word that names nobody else, and neither denies nor doubts."""


def _any(*shapes: str) -> re.Pattern[str]:
    return re.compile("|".join(shapes))


RUN_ON = _any(
    r"(?<=[MQR])(?=IC?N?u?[HSLgt])",  # leave me alone | I'll hit blue
    r"(?<=[HgS][0-3])(?=IC?N?u?[HSLgt])",  # hit blue | I'll spare you
    r"FU\.+(?=[Hg][0-3])",  # if you roll a 3 | hit blue
)
"""Where a comma is missing."""
COAXING = _any(
    r"^UC?N(?=[CW]*[AaSL]|[CW]*[Hg][0-3]|M[SL])",  # tu pourrais pas taper le bleu ?
    r"^NC?U",  # can't you hit blue?
    r"^NC(?=\.?A)",  # wouldn't it be smart to ally?
)
"""A question that denies only to suggest."""

CALLS = (
    r"^[YXC]?({name})[YXC]?$",  # Tom, …
    r"^[YXN]?({name})(?=[UuIWJYXNMZTqSLHgAaBowRtO]|C+[AaUWISLHgNZ]|CM[SL])",  # tom hit red
    r"^C({name})(?=[NSLHg])",  # please tom spare me
    r"^({name})(?=\.[WUI]|C\.*a)",  # tom sport we ally?
    r"[Aa]C?R?w?({name})",  # ally with tom?
    r"(?:[0-3MQYXaATOoR]|^N|[UW]C?|M[HtghS]N+)C?({name})C?$",  # leave me alone tom
    r"[BoO].{{0,2}}wU?({name})",  # I break up with tom
    r"^[YXN]?({name})V[XYO]",  # tom it's a no
    r"^[^Gw]*[^GwHhgSLtZ0-3]({known})$",  # fine by me tom, who waits or is an ally
)
"""Where a name calls whoever a line is for, the surest first."""

VERB = _any(
    r"(?P<spare>S|L(?=.{0,4}Q|[0-3M](?:[RO]|C?R?$)|[Mu]?C?$|uC))",  # spare me; leave me alone
    r"(?P<hit>[Hh]|[gZ](?=[.q]?[0-3#p])|g(?<=[Mu]g)|g(?=N?[Mu]|N[0-3]|$))",  # hit red; get red
    r"(?P<touch>t)",  # don't touch me
)
NOT_A_WISH = _any(
    SEAT,  # red hits me
    r"z(?!C)",  # she hits me
    r"[UW]V|^V",  # you are hitting me
    r"^\.N",  # luck doesn't spare me
    r"D",  # maybe hit red
    r"^CI",  # should I hit red or blue?
    r"X$",  # I'd rather not hit red
)
"""Before a verb."""
WANTS_OF_READER = _any("I.*C.*[Uu]", "Iu.*C")  # I need you to; je te demande de
WILL_TO_READER = _any("I.?N?C?N?uN?$", "IuC.*u", "ICU.*I")  # je vais te; je te promets de te
DESCRIBES_READER = _any("UC?N+C", r"U.*\.")  # you can't; you love to
NOT_THEM = re.compile(r"^[YX]?C?N(M|[0-3])C$|^CN(M|[0-3])$")  # not me please
ANOTHER = re.compile(r"^C?U?C?[Hg]yM?C?$")  # pick on someone else
SEAT_FIRST = _any(
    "V[0-3]CU?H", "[0-3]zUCH", "uHC*V?[0-3]"
)  # c'est tom qu'il faut taper; your target is tom
TERSE_ORDER = re.compile(r"^(?:CU|UC|C)?\.([0-3])C?RC?$")  # clobber red for 2 rounds

BREAKS = _any(
    r"^(?:[YZ]?[IW]?|X[IW])V?C?[BZLSg]\.?[qMu]?\.?[aqT]",  # I end our alliance
    rf"^{_OWN}{{0,3}}I{_OWN}{{0,3}}[BZ](?:[qMu]?\.?[aqAT]|$)",  # I feel I must end the pact
    r"^IV?[Bg]q?Y",  # I cancel our deal
    r"^I?\.?[qM]?\.?[aqTY](?:w.|e|W)?\.?[VCg]?[OB]",  # our pact is over
    r"^V?O[qM]?\.?[aqeAY]",  # fini l'alliance
    r"^WVNa$",  # we aren't a team
    r"^[YX]?WV?O|^V?OW|^eV?O",  # we are done
    r"^IV?O(?:w[Uuq]|\.?[uq]?[Aa]|$)",  # I'm done with you
    r"^[YX]?I?V?u?B[Uu]?$|^Iu[SL]$|^W[BZ]",  # je te quitte
    rf"^{_OWN}{{0,4}}o",  # I go it alone
    r"^[^0-3#z]{0,4}n.{0,4}[aA]",  # we are no longer allies
    r"^[^0-3#z]{0,3}N.{0,4}[aAW].{0,2}n",  # I'm not your ally any more
    r"^IN?V?N?nu.$",  # je ne suis plus ta complice
    r"^[Nn]q?[aA]n?(?:$|[ew])|^WNV?nW$",  # plus d'alliance
    r"^[Uu]V?(?:Nq?|[HO])M?[aA]$",  # you're not my ally
)

ABOUT_OTHERS_BEFORE = _any(SEAT, "z(?!C)")  # red wants to ally
ABOUT_OTHERS_AFTER = _any("[Ww]?w[0-3#pz]", SEAT)  # ally with red
DENIED_AFTER = _any("[uMW]?[NnO]", ".?V")  # je m'allie pas; alliances are
URGED = _any("WAN", "VWA$")  # on s'allierait pas ?; are we teaming up?
WHY_NOT = re.compile(r"KWN?.?N")  # pourquoi on ferait pas…
RAMBLING = _any("V[UW]$", "u$", r"\.\.(?![UMW])")  # are you allied; you need to play both sides
TOGETHER = _any(
    r"[JCUY]*R?(?:W+\.{0,2}W?|U?wM|V?a|UM|MU)C?R?\.?G[0-3]",  # you and me against blue
    r"G[0-3]\.?R?(?:W|wM)",  # contre tom, tous les deux
)
US_FOR_A_WHILE = re.compile("[JY]?(?:WR|RW)Y?")  # you and me, 3 rounds?
AGAINST_WITH_ME = re.compile(r"G[0-3][.a]?R?J|JG[0-3]R?")  # anti blue squad, you in?
STRUCK = re.compile(r"(?<!^N)G[.q]?([0-3])")  # against blue, but not "not against blue"
TERMS = re.compile(r"[YXNnCIWJVGUMHqa0-3]*\.?[RG][RGYCUqa0-3]*\.?")  # make it 5 rounds

NO = _any(
    r"(?:[^0-3#zPN]{0,4}|INV)[Xo].{0,5}",  # sorry, no way
    r"N+|N[IU].*",  # no
    r"[IVWM]{0,2}N+[CV]?N?[YT].?|I?V?[YT]N",  # I don't agree
    r"[IWM]?.?N.{0,3}[Aa].*|[IW].?[Aa]N.*",  # I won't ally
    r"[IM]?V?N*C?N+C*|IV?Nu\.",  # I won't; I'm not your hitman
    r"[IM]p?N*[up]?[HSL]N.?|IN+C?[HSL].{0,2}",  # je le taperai pas
)
WARNING = re.compile("N+M?x.?|x|V")  # ok, but don't betray me
YES = _any(
    r"[IVWCUMTa]{0,3}\.?Y[YIVWCUMuwAaRGTHSLQgp0-3]*(?:\.?|(?<=U)\.\.)",  # ok, I'm in
    r"IC",  # I will
    r"[aAT]V",  # partners it is
)
