"""Every method. The window, the command and the report list what is here."""

from fcm_engine.methods import agglomerative, fcm, gath_geva, kmeans, mfcm, noise, pfcm
from fcm_engine.methods.definition import Method

METHODS: dict[str, Method] = {
    module.METHOD.key: module.METHOD
    for module in (fcm, mfcm, kmeans, agglomerative, noise, pfcm, gath_geva)
}
