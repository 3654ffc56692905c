"""k-means: Lloyd's iteration is the same loop with hard memberships."""

from fcm_engine.compute.passes import NEAREST
from fcm_engine.methods.definition import LOOP_OPTIONS, Method
from fcm_engine.methods.scheme import Scheme
from fcm_engine.methods.search import Search, Solution
from fcm_engine.wording import Text


def solve(search: Search) -> Solution:
    return search.solve(Scheme(NEAREST))


METHOD = Method(
    key="kmeans",
    title=Text("k-means"),
    short_title="k-means",
    help=Text("Round clusters, and each row in exactly one."),
    reference="Lloyd, S. P. (1982). Least squares quantization in PCM. IEEE Transactions on "
    "Information Theory 28, 129–137.",
    options=LOOP_OPTIONS,
    solve=solve,
    handles_gaps=True,
)
