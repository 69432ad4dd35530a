"""The works that a methods paragraph cites."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Reference:
    authors: str
    year: int
    title: str
    published: str
    doi: str = ""

    @property
    def short(self) -> str:
        """As it is cited in a sentence."""
        names = [author.rpartition(" ")[0] for author in self.authors.split(", ")]
        cited = " & ".join(names) if len(names) < 3 else f"{names[0]} et al."
        return f"{cited} {self.year}"

    @property
    def full(self) -> str:
        cited = f"{self.authors} ({self.year}). {self.title}. {self.published}."
        return f"{cited} doi:{self.doi}" if self.doi else cited


REFERENCES = {
    "matthews": Reference(
        "Matthews BW",
        1975,
        "Comparison of the predicted and observed secondary structure of T4 phage lysozyme",
        "Biochim Biophys Acta 405:442–451",
        "10.1016/0005-2795(75)90109-9",
    ),
    "gorodkin": Reference(
        "Gorodkin J",
        2004,
        "Comparing two K-category assignments by a K-category correlation coefficient",
        "Comput Biol Chem 28:367–374",
        "10.1016/j.compbiolchem.2004.09.006",
    ),
    "lang": Reference(
        "Lang JB",
        2008,
        "Score and profile likelihood confidence intervals for contingency table parameters",
        "Stat Med 27:5975–5990",
        "10.1002/sim.3391",
    ),
    "itaya": Reference(
        "Itaya Y, Tamura J, Hayashi K, Yamamoto K",
        2025,
        "Asymptotic properties of Matthews correlation coefficient",
        "Stat Med 44:e10303",
        "10.1002/sim.10303",
    ),
    "efron": Reference(
        "Efron B",
        1979,
        "Bootstrap methods: another look at the jackknife",
        "Ann Stat 7:1–26",
        "10.1214/aos/1176344552",
    ),
    "zou": Reference(
        "Zou GY",
        2007,
        "Toward using confidence intervals to compare correlations",
        "Psychol Methods 12:399–413",
        "10.1037/1082-989X.12.4.399",
    ),
    "wilson": Reference(
        "Wilson EB",
        1927,
        "Probable inference, the law of succession, and statistical inference",
        "J Am Stat Assoc 22:209–212",
        "10.1080/01621459.1927.10502953",
    ),
    "clopper": Reference(
        "Clopper CJ, Pearson ES",
        1934,
        "The use of confidence or fiducial limits illustrated in the case of the binomial",
        "Biometrika 26:404–413",
        "10.1093/biomet/26.4.404",
    ),
    "takahashi": Reference(
        "Takahashi K, Yamamoto K, Kuchiba A, Koyama T",
        2022,
        "Confidence interval for micro-averaged F1 and macro-averaged F1 scores",
        "Appl Intell 52:4961–4972",
        "10.1007/s10489-021-02635-5",
    ),
    "delong": Reference(
        "DeLong ER, DeLong DM, Clarke-Pearson DL",
        1988,
        "Comparing the areas under two or more correlated receiver operating characteristic "
        "curves: a nonparametric approach",
        "Biometrics 44:837–845",
        "10.2307/2531595",
    ),
    "newcombe": Reference(
        "Newcombe RG",
        2006,
        "Confidence intervals for an effect size measure based on the Mann–Whitney statistic. "
        "Part 2: asymptotic methods and evaluation",
        "Stat Med 25:559–573",
        "10.1002/sim.2324",
    ),
    "rao": Reference(
        "Rao JNK, Scott AJ",
        1992,
        "A simple method for the analysis of clustered binary data",
        "Biometrics 48:577–585",
        "10.2307/2532311",
    ),
    "sidak": Reference(
        "Šidák Z",
        1967,
        "Rectangular confidence regions for the means of multivariate normal distributions",
        "J Am Stat Assoc 62:626–633",
        "10.1080/01621459.1967.10482935",
    ),
    "van_calster": Reference(
        "Van Calster B, McLernon DJ, van Smeden M, Wynants L, Steyerberg EW",
        2019,
        "Calibration: the Achilles heel of predictive analytics",
        "BMC Med 17:230",
        "10.1186/s12916-019-1466-7",
    ),
    "demsar": Reference(
        "Demšar J",
        2006,
        "Statistical comparisons of classifiers over multiple data sets",
        "J Mach Learn Res 7:1–30",
    ),
    "holm": Reference(
        "Holm S",
        1979,
        "A simple sequentially rejective multiple test procedure",
        "Scand J Stat 6:65–70",
    ),
}
