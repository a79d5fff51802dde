"""The works that the report cites."""

WORKS = {
    "Bossuyt et al. 2015": (
        "Bossuyt PM, Reitsma JB, Bruns DE, et al. STARD 2015: an updated list of essential items for reporting "
        "diagnostic accuracy studies. BMJ 2015;351:h5527."
    ),
    "Brier 1950": (
        "Brier GW. Verification of forecasts expressed in terms of probability. Mon Weather Rev 1950;78:1–3."
    ),
    "Collins et al. 2024": (
        "Collins GS, Moons KGM, Dhiman P, et al. TRIPOD+AI statement: updated guidance for reporting clinical "
        "prediction models that use regression or machine learning methods. BMJ 2024;385:e078378."
    ),
    "Cox 1958": ("Cox DR. Two further applications of a model for binary regression. Biometrika 1958;45:562–565."),
    "DeLong et al. 1988": (
        "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver operating"
        " characteristic curves: a nonparametric approach. Biometrics 1988;44:837–845."
    ),
    "Hand & Till 2001": (
        "Hand DJ, Till RJ. A simple generalisation of the area under the ROC curve for multiple class classification "
        "problems. Mach Learn 2001;45:171–186."
    ),
    "Hanley & McNeil 1982": (
        "Hanley JA, McNeil BJ. The meaning and use of the area under a receiver operating characteristic (ROC) curve."
        " Radiology 1982;143:29–36."
    ),
    "Harrell et al. 1996": (
        "Harrell FE, Lee KL, Mark DB. Multivariable prognostic models: issues in developing models, evaluating "
        "assumptions and adequacy, and measuring and reducing errors. Stat Med 1996;15:361–387."
    ),
    "Holm 1979": ("Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat 1979;6:65–70."),
    "McClish 1989": ("McClish DK. Analyzing a portion of the ROC curve. Med Decis Making 1989;9:190–195."),
    "Mercaldo et al. 2007": (
        "Mercaldo ND, Lau KF, Zhou XH. Confidence intervals for predictive values with an emphasis to case-control "
        "studies. Stat Med 2007;26:2170–2183."
    ),
    "Newcombe 2006": (
        "Newcombe RG. Confidence intervals for an effect size measure based on the Mann–Whitney statistic. Part 2: "
        "asymptotic methods and evaluation. Stat Med 2006;25:559–573."
    ),
    "Pencina et al. 2008": (
        "Pencina MJ, D’Agostino RB Sr, D’Agostino RB Jr, Vasan RS. Evaluating the added predictive ability of a new "
        "marker: from area under the ROC curve to reclassification and beyond. Stat Med 2008;27:157–172."
    ),
    "Vickers & Elkin 2006": (
        "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction models. Med Decis "
        "Making 2006;26:565–574."
    ),
    "Wilson 1927": (
        "Wilson EB. Probable inference, the law of succession, and statistical inference. J Am Stat Assoc "
        "1927;22:209–212."
    ),
    "Youden 1950": ("Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32–35."),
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
