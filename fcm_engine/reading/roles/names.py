"""What column names say about their roles.

Patterns match all the words of a name, so that width and acid are not identifiers, nor
leaf_area_index, nor grain_number.
"""

import re
import unicodedata
from functools import lru_cache

from fcm_engine.core.memory import MAX_COLUMNS

_THINGS = (
    "sample|plot|site|station|subject|patient|customer|client|user|well|hole|borehole|gene|probe"
    "|case|record|row|item|serial|specimen|object|point|student|participant|tree|plant|animal"
    "|field|batch|trial|run|obs|observation|order|product|account|phone|employee|passenger|entrez"
    "|respondent|interview"
)
_X = "x|lon|lng|long|longitude|longitud|east|easting|经度|經度|东经|横坐标|x ?坐标|utm ?e( .*)?"
_Y = "y|lat|latitude|latitud|north|northing|纬度|緯度|北纬|纵坐标|y ?坐标|utm ?n( .*)?"
_FRAME = (
    "coord|coords|coordinate|utm|gps|point|pos|map|decimal|wgs|wgs ?84|dd|deg|m|centroid"
    r"|loc|location|(19|20)\d\d|(mga|gda|nad|amg) ?\d*"
)

IDENTIFIER = re.compile(
    rf"(.* )?(id|uid|uuid|fid|oid|identifier|barcode|code|codigo|zip|zipcode|postcode|fips)( \d+)?"
    rf"|id .*|({_THINGS}) ?(id|no|nr)|(sample|plot|site|station|subject|patient|customer|well|hole"
    r"|case|record|row|serial|specimen|batch|trial|phone|account|pass|drillhole|borehole|entry)"
    r" (number|num|index|name)"
    r"|sample|plot|site|station|subject|patient|specimen|rep|replicate|block|muestra|unnamed \d+"
    r"|serial|rownames?|.*([编編序学學工样樣站井孔点點][号號]|[代编編][码碼])|样[本品点地]号?|id号"
    r"|entry|gene|entrez( gene)?|chr|chrom|重复|区组|小区号?"
)
# Also nitric oxide, a count or a measured index, unless the values run like row numbers.
COUNTER = re.compile(rf"no|nr|n|num|number|index|idx|key|sn|s no|sl no|name|x|{_THINGS}|号|")
ROW_TITLE = re.compile(r"country|region|province|state|city|地区|省份|城市|国家|名称|基因")
CLASS = re.compile(r"class|classes|(true|known) class|类别|類別")
CLASS_SYNONYM = re.compile(
    r"((.* )?label|labels|class|species|variety|cultivar|target|diagnosis|outcome|facies|lithology"
    r"|ground truth|(true|known|actual|target) (class|type|group|cluster|category)|classe|clase"
    r"|klasse|especie)( (id|code|no|name|label))?"
    r"|(真实|实际|样[本品])[类類][别別]|.*([标標][签籤]|品[种種]|岩性)|物种|[种種][类類]|类"
)
# These may be the truth, but as well a batch of samples, a map zone or an earlier result.
GROUP = re.compile(
    r"(category|type|group|(.* )?cluster|treatment|trt|genotype|zone|grupo|gruppe)"
    r"( (id|code|no|name))?|[类類]型|分[类類组組]|[组組][别別]|处理"
)
ATTRIBUTE = re.compile(
    r".* (class|category|type|group)( (code|name))?|(lith|lithology|facies)( .*)?|formation"
    r"|(utm|climate|climatic|time|management) zone"
    r"|.*([类類][别別型]|[分种種][类類]|分[组組]|[组組][别別])"
)
WELL = re.compile(
    r"(well|well ?bore|bore ?hole|drill ?hole|hole)( ?(id|name|no|nr|number|code))?|bhid|uwi"
    r"|(钻孔|鑽孔|[井孔])(名称?|[编編]?[号號])?"
)
FIELD = re.compile(r"(field|paddock)( ?(id|name|no|nr|number|code))?|[地田]块(名称?|编?号)?")
FREE_TEXT = re.compile(
    r"(.* )?(comments?|notes?|remarks?|feedback|suggestions?|description)|.*(备注|備註|建议|留言)"
)
BEARING = re.compile(r"\b(dir|direction|azimuth|strike|dip|bearing|trend|aspect)\b|[风走倾坡方]向")
CATEGORY = re.compile(r"sex|gender|性[别別]")
X = re.compile(rf"(({_FRAME}) ?)?({_X})( ?({_FRAME})| [ew])?")
Y = re.compile(rf"(({_FRAME}) ?)?({_Y})( ?({_FRAME})| [ns])?")
GRID_X, GRID_Y = re.compile(r"col|column|列号?"), re.compile(r"row|行号?")
GEOGRAPHIC = re.compile(r"longitude|latitude|easting|northing|[经經纬緯]度")
DEPTH = re.compile(
    r"((orig|original|measured|core|log) depth|depth|dept|md|tvd|time|profundidad|tiefe|profondeur"
    r"|tiempo|zeit|井深|时间|時間|([采取]样|土层)?深度|wavelength|wavenumber|波长)"
    r"( (md|tvd))?( (m|cm|ft|s|ms|sec|min|h|nm))?"
)
INTERVAL_START = re.compile(
    r"((depth |samp |m ?)?from( depth)?|depth (top|upper)|(top|upper) depth|顶深)( (m|cm|ft))?"
)
INTERVAL_END = re.compile(
    r"((depth |samp |m ?)?to( depth)?|depth (bottom|base|lower)|(bottom|base|lower) depth|底深)"
    r"( (m|cm|ft))?"
)
CHROMOSOME = re.compile(r"chr|chrom|chromosome|seqnames")
LOCUS = re.compile(r"(chrom )?(start|end|stop|pos|position)")
RESULT = re.compile(r"(max membership|(membership|typicality) (\d+|noise)|confusion)( input)*")
DATE = re.compile(r"(.* )?(date|datetime|timestamp)|fecha|datum|.*日期")
CLOCK = re.compile(r"(.* )?(time|hour|hhmm|hhmmss|utc)|.*(时间|時間|时刻)")
CALENDAR = (
    (re.compile(r".*year|(.* )?yr|yyyy|ano|annee|jahr|年[份度]?"), 1000, 2200),
    (re.compile(r"month|mes|月份?"), 1, 12),
    (re.compile(r"day|doy|dia|日"), 0, 366),
    (re.compile(r"hour|minute|week"), 0, 59),
    (re.compile(r"quarter|季度"), 1, 4),
)
# Alone, these are also molybdenum, dysprosium, millimeters and a heart rate.
SHORT_CALENDAR = (
    (re.compile(r"yy"), 0, 2200),
    (re.compile(r"mo|mon|mm"), 1, 12),
    (re.compile(r"dd|dy|da"), 1, 31),
    (re.compile(r"hh|hr"), 0, 24),
)
HOUR, MINUTE = re.compile(r"hh|hr|hour"), re.compile(r"mm( 2)?|mi|min|mn")
YEAR = re.compile(r"year|yr|yy|yyyy")

_ACCENT = re.compile("[\u0300-\u036f]")
_UNIT = re.compile(r"(?<=.)[(\[].*[)\]]$")
_BEFORE_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
# Yearbooks spread short Chinese names with spaces.
_SPREAD_OUT = re.compile(r"(?<=[\u4e00-\u9fff])\s+(?=[\u4e00-\u9fff])")
_WORD = re.compile(r"[^\W_]+")


def is_usual_heading(name: str) -> bool:
    """Whether a word is more likely to head a column of labels than to be one of them."""
    said = words(name)
    return len(said) > 1 and any(p.fullmatch(said) for p in (IDENTIFIER, COUNTER, CLASS, ROW_TITLE))


@lru_cache(maxsize=MAX_COLUMNS)  # Each preparation asks again for all names of a wide table.
def words(name: str) -> str:
    """Lower-case words without accents, punctuation or a unit in brackets."""
    name = _ACCENT.sub("", unicodedata.normalize("NFKD", name[:100]))
    name = _BEFORE_CAPITAL.sub(" ", _UNIT.sub("", name)).replace("#", " no ")
    return " ".join(_WORD.findall(_SPREAD_OUT.sub("", name).lower()))
