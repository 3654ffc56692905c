"""What column names say about their roles.

Patterns match all the words of a name, so that width and acid are not identifiers, nor
leaf_area_index, nor grain_number.
"""

import re
import unicodedata

_THINGS = (
    "sample|plot|site|station|subject|patient|customer|client|user|well|hole|borehole|gene|probe"
    "|case|record|row|item|serial|specimen|object|point|student|participant|tree|plant|animal"
    "|field|batch|trial|run|obs|observation|order|product|account|phone|employee|passenger"
)
_X = "x|lon|lng|long|longitude|longitud|east|easting|经度|經度|东经|横坐标|x ?坐标"
_Y = "y|lat|latitude|latitud|north|northing|纬度|緯度|北纬|纵坐标|y ?坐标"
_FRAME = "coord|coords|coordinate|utm|gps|point|pos|map|decimal|wgs|wgs ?84|dd|deg|m|centroid"

IDENTIFIER = re.compile(
    rf"(.* )?(id|uid|uuid|fid|oid|identifier|barcode|code|codigo|zip|zipcode|postcode|fips)( \d+)?"
    rf"|id .*|({_THINGS}) ?(id|no|nr)|(sample|plot|site|station|subject|patient|customer|well|hole"
    r"|case|record|row|serial|specimen|batch|trial|phone|account) (number|num|index|name)"
    r"|sample|plot|site|station|subject|patient|specimen|rep|replicate|block|muestra|unnamed \d+"
    r"|rownames?|.*([编編序学學工样樣站井孔][号號]|[代编編][码碼])|样[本品点地]号?"
)
# Also nitric oxide, a count or a measured index, unless the values run like row numbers.
COUNTER = re.compile(rf"no|nr|n|num|number|index|idx|key|sn|s no|sl no|name|x|{_THINGS}|号|")
ROW_TITLE = re.compile(r"country|region|province|state|city|地区|省份|城市|国家|名称|基因")
CLASS = re.compile(r"class|classes|(true|known) class|类别|類別")
CLASS_SYNONYM = re.compile(
    r"((.* )?(class|label|category|type|group|cluster)|labels|species|variety|cultivar|target"
    r"|diagnosis|outcome|facies|lithology|treatment|genotype|zone|classe|clase|klasse|especie"
    r"|grupo|gruppe)( (id|code|no|name|label))?"
    r"|.*([类類][别別型]|[分种種][类類]|[标標][签籤]|品[种種]|分[组組]|[组組][别別]|岩性)|物种|类"
)
BEARING = re.compile(r"\b(dir|direction|azimuth|strike|dip|bearing|trend|aspect)\b|[风走倾坡方]向")
CATEGORY = re.compile(r"sex|gender|性[别別]")
X = re.compile(rf"(({_FRAME}) ?)?({_X})( ?({_FRAME}))?")
Y = re.compile(rf"(({_FRAME}) ?)?({_Y})( ?({_FRAME}))?")
GEOGRAPHIC = re.compile(r"longitude|latitude|easting|northing|[经經纬緯]度")
DEPTH = re.compile(
    r"(depth|dept|md|tvd|time|profundidad|tiefe|profondeur|tiempo|zeit|深度|井深|时间|時間)"
    r"( (m|cm|ft|s|ms|sec|min|h))?"
)
DATE = re.compile(r"(.* )?(date|datetime|timestamp)|fecha|datum|.*日期")
CALENDAR = (
    (re.compile(r"(.* )?(year|yr)|ano|annee|jahr|年[份度]?"), 1000, 2200),
    (re.compile(r"month|mes|月份?"), 1, 12),
    (re.compile(r"day|doy|dia|日"), 0, 366),
    (re.compile(r"hour|minute|week"), 0, 59),
)


def is_usual_heading(name: str) -> bool:
    """Whether a word is more likely to head a column of labels than to be one of them."""
    said = words(name)
    return len(said) > 1 and any(p.fullmatch(said) for p in (IDENTIFIER, COUNTER, CLASS, ROW_TITLE))


def words(name: str) -> str:
    """Lower-case words without accents, punctuation or a unit in brackets."""
    name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name[:100]))
    name = re.sub(r"(?<=.)[(\[].*[)\]]$", "", name)
    name = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).replace("#", " no ")
    return " ".join(re.findall(r"[^\W_]+", name.lower()))
