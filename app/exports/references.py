"""The works that the report cites."""

WORKS = {
    "Bossuyt et al. 2015": "Bossuyt PM, Reitsma JB, Bruns DE, et al. STARD 2015. BMJ 2015;351:h5527.",
    "Brier 1950": "Brier GW. Monthly Weather Review 1950;78:1–3.",
    "Collins et al. 2024": "Collins GS, Moons KGM, Dhiman P, et al. TRIPOD+AI. BMJ 2024;385:e078378.",
    "Cox 1958": "Cox DR. Biometrika 1958;45:562–565.",
    "DeLong et al. 1988": "DeLong ER, DeLong DM, Clarke-Pearson DL. Biometrics 1988;44:837–845.",
    "Hand & Till 2001": "Hand DJ, Till RJ. Machine Learning 2001;45:171–186.",
    "Hanley & McNeil 1982": "Hanley JA, McNeil BJ. Radiology 1982;143:29–36.",
    "Harrell et al. 1996": "Harrell FE, Lee KL, Mark DB. Statistics in Medicine 1996;15:361–387.",
    "Holm 1979": "Holm S. Scandinavian Journal of Statistics 1979;6:65–70.",
    "McClish 1989": "McClish DK. Medical Decision Making 1989;9:190–195.",
    "Mercaldo et al. 2007": "Mercaldo ND, Lau KF, Zhou XH. Statistics in Medicine 2007;26:2170–2183.",
    "Newcombe 2006": "Newcombe RG. Statistics in Medicine 2006;25:559–573.",
    "Pencina et al. 2008": (
        "Pencina MJ, D’Agostino RB Sr, D’Agostino RB Jr, Vasan RS. Statistics in Medicine 2008;27:157–172."
    ),
    "Vickers & Elkin 2006": "Vickers AJ, Elkin EB. Medical Decision Making 2006;26:565–574.",
    "Wilson 1927": "Wilson EB. Journal of the American Statistical Association 1927;22:209–212.",
    "Youden 1950": "Youden WJ. Cancer 1950;3:32–35.",
}
GUIDELINES = ("Bossuyt et al. 2015", "Collins et al. 2024")


class Citations:
    """Remembers what has been cited, so that the list holds just those works."""

    def __init__(self) -> None:
        self._cited = set(GUIDELINES)

    def __call__(self, *keys: str) -> str:
        self._cited.update(keys)
        return "; ".join(keys)

    @property
    def references(self) -> list[str]:
        return [WORKS[key] for key in sorted(self._cited)]
