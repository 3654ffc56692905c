"""Bookkeeping that only a field's standard terms give away.

Most of these words are also measurements: a length, a duration, a speed, B for boron. So they
count only in a table whose other columns show where it comes from.
"""

import re
from dataclasses import dataclass

from fcm_engine.core.wording import Text
from fcm_engine.reading.roles.column import Column, Guesses, ignored


@dataclass(frozen=True)
class _KindOfTable:
    """It shows in `least` columns named as in `signs`, and then `terms` count."""

    signs: re.Pattern[str]
    least: int
    terms: re.Pattern[str]
    reason: Text

    def shows_in(self, columns: list[Column]) -> bool:
        return len(_named_or_described(columns, self.signs)) >= self.least


_P_VALUE = re.compile(
    r"(.* )?((adj|log10|log)?[pq] ?(val|vals|value|values)|p ?adj|p ?adjust(ed)?|adj p|fdr)( .*)?"
    r"|(.* )?raw p|(.*[^a-z])?[pq] ?值"
)
_STATISTIC = re.compile(
    r"(.* )?(lfc ?se|stat|statistic|std err(or)?|significant|significance|regulat(ed|ion))( .*)?"
    r"|lr|se|df|ci [lr]|status|sig"
)
_LETTER_STATISTIC = re.compile(r"[tzfb]")
_FOLD_CHANGE = re.compile(
    r"(.* )?((log ?2? ?)?(fc|fold ?change)|l2?fc|log ?2? ratio)( .*)?|.*差异倍数"
)
_SUMMARY = re.compile(r"(.* )?(base ?mean|ave ?expr|log ?cpm)|mean|average|avg|sum|total|sd|cv")
_WEIGHT = re.compile(r"(.* )?(weights?|wt|wgt)|.*权重")
_MOLECULES = re.compile(
    r"(.* )?(gene|ensembl|entrez|transcript|uniprot|refseq) ?(ids?|names?|symbol)|gene|pg genes"
    r"|ensembl|entrez|(.* )?protein (ids?|groups?|accessions?)|(no )?psms|chr|chrom|chromosome"
    r"|seqnames|base ?mean|ave ?expr|log ?cpm|p ?adj|adj p val|(row |average )?m ?z|基因(id|名称?)?"
)
_ELEMENTS = (
    "(ag|al|as|ba|ca|cd|ce|cl|co|cr|cu|fe|hg|k|la|li|mg|mn|mo|na|nb|ni|pb|rb|sb|sc|si|sn|sr|th|ti"
    "|zn|zr|nh4|no3|so4|po4|hco3)"
)

_RECORDING = Text("It describes the recording, not what was measured.")
_KINDS = (
    _KindOfTable(
        _MOLECULES,
        1,
        re.compile(
            r"((gene|transcript|tx|cds|exon|sequence|effective|eff|chrom) ?)?"
            r"(length|len|width|start|end|stop|strand|biotype|position)( bp)?|gc( content)?"
            r"|(number of |no |razor |unique )*(peptides|proteins|psms|exons|aas)|.*coverage"
            r"|mol weight|mw|calc p ?i|score|pep|ms ms count|reverse|.*contaminant"
            r"|only identified by site|(row |average )?(m ?z|rt|retention time)|(基因)?长度"
        ),
        Text("It describes the gene or the molecule, not its amount in a sample."),
    ),
    _KindOfTable(
        re.compile(
            r"(response|respondent|collector) ?id|ip ?address|recorded date|user language"
            r"|startlanguage|submitdate|提交答卷时间|来自 ?ip|答题时长|(开始|结束)答题时间"
        ),
        1,
        re.compile(
            r"status|progress|finished|duration( in seconds)?|(q )?total duration|time taken"
            r"|distribution channel|(user |start)language|lastpage|seed|ip ?address|consent"
            r"|location (latitude|longitude|accuracy)|recipient .*|external .*reference"
            r"|.*(first click|last click|page submit|click count)|q (recaptcha|relevant).*"
            r"|(q|fl) ?\d+( \d+)* do( .*)?|q\d.* text|所用时间|答题时长|来源(详情)?|来自 ?ip|总分"
        ),
        Text("The survey program recorded it; it is not an answer."),
    ),
    _KindOfTable(
        re.compile(
            r"(s?gr|rhob|rhoz|den|nphi|tnph|neu|cnl|dt|dtc|dtco|ac|ild|lld|rdep|rt|sp|pef?|dept|tvd"
            r"|cali|rop|wob)( \w+)?|.*(gamma ray|bulk density|neutron porosity|resistivity).*"
            r"|自然伽马|自然电位|声波时差|补偿(密度|中子)|.*电阻率"
        ),
        3,
        re.compile(
            r"(bs|bit|[dh]?cal[isxy]?\d?|mud ?weight|mw|rop[a5]?|wob|rpm|tens|drho|hdra|zcor"
            r"|tvd ?(ss)?|z loc|azim?|hazi|devi?|incl?)( (avg|\d+))?|井径|钻头直径"
            r"|(\w+ )?(caliper|bit size|rate of penetration|weight on bit|tension|inclination"
            r"|deviation|vertical depth|density correction|time since|cable speed|mud (weight|flow)"
            r"|(annular|standpipe) pressure|torque|hook ?load|block \w* ?position)( .*)?"
            r"|delta rho.*"
        ),
        Text("It describes the borehole or the tool, not the rock."),
    ),
    _KindOfTable(
        re.compile(r"swa?th ?(wi?dth?)?( .*)?|header status|割幅|幅宽"),
        1,
        re.compile(
            r"(swa?th|distance|duration|track|heading|speed|pass|header|area count|prod|[xy] offset"
            r"|gps|diff status|sat(ellite)?s|[hvp]dop|(logging )?interval|cycles|time|elapsed)"
            r"( ?(wi?dth?|status|num|deg|m|ft|in|s|mph|km ?h?|ac ?h?|ha ?h?))*"
            r"|割幅|幅宽|速度|航向|距离"
        ),
        Text("It describes the machine's run, not the crop."),
    ),
    _KindOfTable(
        re.compile(rf"{_ELEMENTS}(2?o\d?)?( (ppm|ppb|pct|mg ?(kg|l)|ug ?(g|l)))?"),
        8,
        re.compile(
            r"(sample |recvd )?(weight|wt|mass|volume|vol)( (g|mg|kg|ml))?|dilution( factor)?"
            r"|reading|duration|(live|real|elapsed) time( \w+)?|.* (sd|sdev|stdev|rsd)"
            r"|称样量|定容体积|稀释倍数"
        ),
        Text("It describes the laboratory's work, not the sample."),
    ),
    _KindOfTable(
        re.compile(
            r"serial( (no|number))?|(device|logger|sensor) id|firmware|batt(ery)? ?(v|volt|voltage)"
            r"|track|gps|[hvp]dop|satellites"
        ),
        2,
        re.compile(
            r"track|heading|duration|elapsed|status|version|firmware|batt(ery)?( ?v\w*)?"
            r"|gps|fix|[hvp]dop|satellites|rssi"
        ),
        _RECORDING,
    ),
    _KindOfTable(
        re.compile(r"lat|latitude|lon|long|longitude|time|timestamp|经度|纬度|时间"),
        3,
        re.compile(r"seconds|secs|cycles|interval|heading|track|pass|[hvp]dop|satellites|航向"),
        _RECORDING,
    ),
    _KindOfTable(
        re.compile(r"rep|replicate|block|plot|entry|重复|区组|小区号?"),
        2,
        re.compile(
            r"range|rows|row ?(width|spacing)|plot ?(length|width|area|size)|loc|location|env|gen"
            r"|trial|行距|小区面积"
        ),
        Text("It describes the layout of the trial, not the plants."),
    ),
)


def is_about_molecules(columns: list[Column]) -> bool:
    """Whether the rows are genes, proteins or metabolites."""
    return _KINDS[0].shows_in(columns)


def statistics(candidates: list[Column], columns: list[Column]) -> Guesses:
    """P-values, and what a test reports with them."""
    found = [column for column in candidates if _is_p_value(column)]
    if found and (is_about_molecules(columns) or _fold_changes(columns)):
        found += _named_or_described(candidates, _STATISTIC)
        # B is also the sample between A and C.
        if not any(column.words in ("a", "c") for column in candidates):
            found += _named_or_described(candidates, _LETTER_STATISTIC)
    return ignored(found, Text("It holds the result of a statistical test."))


def housekeeping(candidates: list[Column], columns: list[Column]) -> Guesses:
    """What an instrument or a program writes down beside the measurements."""
    found: Guesses = {}
    for kind in _KINDS:
        if kind.shows_in(columns):
            found |= ignored(_named_or_described(candidates, kind.terms), kind.reason)
    return found


def summaries(features: list[Column], columns: list[Column]) -> Guesses:
    """A gene's mean level, beside two or more columns that say more."""
    found = _named_or_described(features, _SUMMARY) if is_about_molecules(columns) else []
    reason = Text("It sums up the samples.")
    return ignored(found, reason) if len(features) - len(found) >= 2 else {}


def sampling_weights(features: list[Column], _: list[Column]) -> Guesses:
    """Unlike the weights of things, those of a survey are scaled to a mean of 1."""
    found = [c for c in _named_or_described(features, _WEIGHT) if abs(c.values.mean() - 1) < 0.01]
    return ignored(found, Text("It holds sampling weights, which can be the row weights."))


def fold_changes(features: list[Column], columns: list[Column]) -> Guesses:
    """They repeat the samples beside them. Without samples, they are the measurements."""
    found = _fold_changes(features) if is_about_molecules(columns) else []
    reason = Text("It compares samples that have columns of their own.")
    return ignored(found, reason) if len(features) - len(found) >= max(2, len(found)) else {}


def _is_p_value(column: Column) -> bool:
    if column.numbers is None or not _P_VALUE.fullmatch(column.all_words):
        return False
    # A soil probe is called FDR too, and phosphorus or a flow may be a "P value".
    return "log" in column.all_words or bool((column.values <= 1).mean() > 0.5)


def _fold_changes(columns: list[Column]) -> list[Column]:
    return [column for column in columns if _FOLD_CHANGE.fullmatch(column.all_words)]


def _named_or_described(columns: list[Column], pattern: re.Pattern[str]) -> list[Column]:
    return [
        column
        for column in columns
        if pattern.fullmatch(column.words) or (column.about and pattern.fullmatch(column.about))
    ]
